import type { Choice, Part } from "#components/trace/focus.ts";
import type { Revealed } from "#components/trace/revealed.ts";

export const PHASE_TITLES = {
  sentence: "Story",
  rule: "Rules",
  step: "Steps",
  ask: "Ask the room",
  verdict: "Verdict",
  counterexample: "Counterexample",
};
export type Phase = keyof typeof PHASE_TITLES;

/** What one press of the clicker shows. */
export interface Beat {
  phase: Phase;
  revealed: Revealed;
  choice: Choice | null;
}

export const ALL_REVEALED: Revealed = { sentence: Infinity, rule: Infinity, step: Infinity };

/** `pointedAt` is the row that the verdict returns to. */
export function beatsOf(rows: Record<Part, number>, pointedAt: Choice | null): Beat[] {
  const unfold = (part: Part, before: Partial<Revealed>): Beat[] =>
    Array.from({ length: rows[part] }, (_, index) => ({
      phase: part,
      revealed: { sentence: 0, rule: 0, step: 0, ...before, [part]: index + 1 },
      choice: { part, index },
    }));
  const choice = pointedAt && pointedAt.index < rows[pointedAt.part] ? pointedAt : null;
  const ending: Phase[] = choice?.part === "rule" ? ["verdict", "counterexample"] : ["verdict"];
  return [
    ...unfold("sentence", {}),
    ...unfold("rule", { sentence: Infinity }),
    ...unfold("step", { sentence: Infinity, rule: Infinity }),
    { phase: "ask", revealed: ALL_REVEALED, choice: null },
    ...ending.map((phase) => ({ phase, revealed: ALL_REVEALED, choice })),
  ];
}

/** The first beat of each phase. */
export function phaseStarts(beats: Beat[]): { phase: Phase; beat: number }[] {
  return beats.flatMap(({ phase }, beat) =>
    phase === beats[beat - 1]?.phase ? [] : { phase, beat },
  );
}
