import type { ProbeScores } from "#lib/schema/probes/probe-scores.ts";
import type { Run } from "#lib/schema/run.ts";
import { scoreDecrypto } from "./decrypto-scores.ts";
import { scoreFamilies } from "./family-scores.ts";
import { needsBeliefRuns, scoreKnowing, siblingRuns } from "./knowing-scores.ts";
import { scoreQuestionSets } from "./question-set-scores.ts";
import type { ScoredTrace } from "./scored-trace.ts";

/** The scores that hold a run's traces against each other, for those of `runs` that are named. */
export async function scoreRuns(
  ids: string[],
  runs: Run[],
  tracesOf: (run: Run) => Promise<ScoredTrace[]>,
): Promise<ProbeScores[]> {
  const scores: ProbeScores[] = [];
  for (const run of runs.filter(({ id }) => ids.includes(id))) {
    const own = await tracesOf(run);
    const lenders = needsBeliefRuns(own) ? siblingRuns(run, runs) : [];
    const borrowed = (await Promise.all(lenders.map(tracesOf))).flat();
    scores.push({
      run: run.id,
      families: scoreFamilies(own),
      knowing: scoreKnowing(own, borrowed),
      questionSets: scoreQuestionSets(own),
      decrypto: scoreDecrypto(own),
    });
  }
  return scores;
}
