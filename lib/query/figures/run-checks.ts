import type { RunChecks, Scores, ShortcutFit, ShortcutScore } from "#lib/schema/checks.ts";
import type { Rate } from "#lib/schema/rate.ts";
import { Verdict } from "#lib/schema/record.ts";
import type { Tally } from "#lib/stats/tally.ts";
import { type Findings, isFairlyJudged, isJudged } from "./findings.ts";
import {
  both,
  givenCounts,
  isBelief,
  ordersIn,
  shortcutScores,
  type Test,
  wasTried,
} from "./shortcut-scores.ts";

const wasJudged: Test = ({ verdict }) => isJudged(verdict);
const isGraded: Test = ({ correct }) => correct !== null;
const isContradicted: Test = ({ goldContradicted }) => goldContradicted === true;
const isRightByEngine: Test = (findings) =>
  (isContradicted(findings) ? findings.correctByDerived : findings.correct) === true;

export function accuracyAmong(tally: Tally<Findings>, among: Test): Rate {
  return tally.rate(both(among, isGraded), ({ correct }) => correct === true);
}

function scoresAmong(tally: Tally<Findings>, among: Test): Scores {
  const counts = both(isBelief, among);
  const graded = both(counts, isGraded);
  return {
    accuracy: accuracyAmong(tally, counts),
    contradicted: tally.count(both(graded, isContradicted)),
    byEngine: tally.rate(graded, isRightByEngine),
    genuine: tally.rate(both(counts, isFairlyJudged), ({ verdict }) => verdict === "genuine"),
  };
}

function fitOf(tally: Tally<Findings>, { name, accuracy }: ShortcutScore): ShortcutFit {
  const counts = both(isBelief, wasTried(name));
  const isFollowed: Test = ({ followed }) => followed.includes(name);
  return {
    name,
    accuracy,
    explains: tally.rate(counts, isFollowed),
    explainsWrong: tally.rate(
      both(counts, ({ correct }) => correct === false),
      isFollowed,
    ),
    whereItFails: scoresAmong(tally, ({ failing }) => failing.includes(name)),
  };
}

function bestExplanation(fits: ShortcutFit[]): string | null {
  const [best] = fits.toSorted(
    (a, b) => b.explains.hits - a.explains.hits || b.explainsWrong.hits - a.explainsWrong.hits,
  );
  return best && best.explains.hits > 0 ? best.name : null;
}

function goldAudit(tally: Tally<Findings>): RunChecks["gold"] {
  const hasBoth: Test = ({ goldContradicted, correct }) =>
    goldContradicted !== null && correct !== null;
  return {
    contradicted: tally.count(isContradicted),
    published: accuracyAmong(tally, hasBoth),
    derived: tally.rate(hasBoth, ({ correctByDerived }) => correctByDerived === true),
  };
}

export function runChecks(
  tally: Tally<Findings>,
  steps: RunChecks["coverage"]["steps"],
): RunChecks {
  const shortcuts = shortcutScores(tally, isBelief).map((score) => fitOf(tally, score));
  const verdicts = Verdict.options.map((name) => [
    name,
    tally.count(({ verdict }) => verdict === name),
  ]);
  return {
    belief: scoresAmong(tally, isBelief),
    verdicts: Object.fromEntries(verdicts),
    shortcutShare: tally.rate(isFairlyJudged, ({ verdict }) => verdict === "shortcut"),
    coverage: {
      derived: tally.rate(isBelief, ({ hasDerived }) => hasDerived),
      judged: tally.rate(isBelief, wasJudged),
      given: givenCounts(tally),
      steps,
    },
    byOrder: ordersIn(tally).map((order) => {
      const isOfOrder: Test = (findings) => findings.order === order;
      const [bestShortcut = null] = shortcutScores(tally, isOfOrder);
      return { order, accuracy: accuracyAmong(tally, isOfOrder), bestShortcut };
    }),
    shortcuts,
    bestExplanation: bestExplanation(shortcuts),
    whereAllFail: scoresAmong(tally, ({ allFail }) => allFail === true),
    gold: goldAudit(tally),
  };
}
