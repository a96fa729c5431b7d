import { notUnderstood, Unclear } from "../unclear.ts";
import { type Clause, isHandling, isMotion } from "./clause.ts";

/** A clause and those after it that share its subject: "takes it out and hides it". */
type Run = [Clause, ...Clause[]];

const SIMULTANEOUS = /^(?:while|as|when)$/;

/** Puts a sentence's clauses in the order in which things happen. */
export function inStoryOrder(clauses: Clause[]): Clause[] {
  const ordered: Run[] = [];
  let fronted: Run | null = null;
  for (const run of runsOf(clauses)) {
    const [{ link, opens }] = run;
    const main = link && !opens ? ordered.pop() : undefined;
    if (main) ordered.push(...sequence(main, run));
    else if (link && !fronted) fronted = run;
    else if (link) throw notUnderstood();
    else {
      ordered.push(...(fronted ? sequence(run, fronted) : [run]));
      fronted = null;
    }
  }
  if (fronted) throw notUnderstood();
  return ordered.flat();
}

function runsOf(clauses: Clause[]): Run[] {
  const runs: Run[] = [];
  for (const clause of clauses) {
    const run = runs.at(-1);
    const previous = run?.at(-1);
    const continues = clause.subject.length === 0 && !clause.link;
    if (continues && run?.[0].link && !run[0].opens) {
      throw new Unclear("It is not clear who does the last thing.");
    }
    if (continues && previous) run?.push(clause);
    else runs.push([clause]);
  }
  return runs;
}

function sequence(main: Run, subordinate: Run): Run[] {
  const [lead] = main;
  const [side] = subordinate;
  const isSameActor =
    side.subject.length === 0 ||
    (!side.opens && side.subject[0]?.kind === "pronoun" && isHandling(side));
  if (isSameActor) side.subject = lead.subject;
  if (side.link === "before" || side.link === "without") return [main, subordinate];
  if (!SIMULTANEOUS.test(side.link)) return [subordinate, main];
  const overlaps = (isMotion(lead) && isHandling(side)) || (isHandling(lead) && isMotion(side));
  if (overlaps && !(side.link === "when" && isMotion(side)) && !isElsewhere(side)) {
    throw new Unclear("Somebody comes or goes during the action, and may or may not see it.");
  }
  const isBackground = isHandling(side) && /^(?:be|stay|sleep|look)$/.test(lead.verb.class);
  return isBackground ? [main, subordinate] : [subordinate, main];
}

/** "While she is walking in the park" is a state of being elsewhere, not a departure under way. */
function isElsewhere(clause: Clause): boolean {
  const hasPlace = /^(?:in|at|on|to|for)$/.test(clause.adjuncts[0]?.preposition ?? "");
  return clause.link === "while" && isMotion(clause) && clause.verb.class === "go" && hasPlace;
}
