import type { FamilyScores, ProbeScores } from "#lib/schema/probes/probe-scores.ts";
import { type Line, rate } from "./report.ts";

export function familyLines(families: FamilyScores | null): Line[] {
  if (!families) return [];
  return [
    ["Families all right", rate(families.allRight)],
    ["The same, where the original is", rate(families.whereOriginalRight)],
    ...families.byTwin.map(({ twin, accuracy }): Line => [`Twin ${twin}`, rate(accuracy)]),
  ];
}

function knowingLines({ run, knowing }: ProbeScores): Line[] {
  if (!knowing) return [];
  const lines: Line[] = [
    ["Pairs: belief right", rate(knowing.belief)],
    ["Pairs: action right", rate(knowing.action)],
    ["Belief right, action wrong", rate(knowing.gap)],
    ["The same, where belief is right", rate(knowing.gapWhereKnown)],
  ];
  const lenders = knowing.beliefRuns.filter((id) => id !== run);
  return lenders.length > 0 ? [...lines, ["Beliefs are from run", lenders.join(", ")]] : lines;
}

export function probeLines(scores: ProbeScores | undefined): Line[] {
  if (!scores) return [];
  const named = [...scores.questionSets, ...scores.decrypto];
  return [
    ...familyLines(scores.families),
    ...knowingLines(scores),
    ...named.map((score): Line => [score.title, rate(score.rate)]),
  ];
}
