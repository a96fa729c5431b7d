import {
  armResult,
  contrastsAmong,
  type TestAnswer,
  type TestedArm,
} from "#lib/query/training/method-results.ts";
import type { RunSettings } from "#lib/schema/run.ts";
import {
  ARMS,
  ArmName,
  type MethodComparison,
  type MethodResults,
  type TestResults,
  type TrainedArm,
} from "#lib/schema/training/method-comparison.ts";
import type { Db } from "#lib/server/store/store.ts";
import { getCurves } from "#lib/server/training/views/curves.ts";
import { hasFormat } from "#lib/trace/rewards/format.ts";
import { CLUSTER } from "../traces/cluster-sql.ts";
import { findComparison } from "./stored-comparison.ts";

type Joined = Pick<TestAnswer, "itemId" | "story" | "outcome" | "verdict"> & {
  isUnread: bigint;
  reply: string;
};

/** `null` while the test is unfinished, since it takes the shortest questions first. */
async function testedArm(db: Db, arm: ArmName, run: string): Promise<TestedArm | null> {
  const stored = await db.run.findUnique({ where: { id: run, staged: false } });
  const settings: RunSettings | null = JSON.parse(stored?.settingsJson ?? "null");
  const rows = await db.$queryRaw<Joined[]>`
    SELECT t.itemId, t.outcome, t.verdict, ${CLUSTER} AS story,
      concat(t.callsJson ->> '$[0].prefill', t.callsJson ->> '$[0].output') AS reply,
      EXISTS (SELECT 1 FROM TraceFacet f
        WHERE f.traceSeq = t.seq AND f.key = 'gold' AND f.value = 'unread') AS isUnread
    FROM Trace t JOIN Item i ON i.id = t.itemId JOIN Story s ON s.id = i.storyId
    WHERE t.runId = ${run}`;
  if (rows.length !== settings?.items) return null;
  const answers = rows.map(({ isUnread, reply, ...answer }) => ({
    ...answer,
    hasDerived: Number(isUnread) === 0,
    hasFormat: hasFormat(reply, ARMS[arm].strategy),
  }));
  return { arm, run, answers };
}

async function testResults(db: Db, comparison: MethodComparison): Promise<TestResults[]> {
  const results: TestResults[] = [];
  for (const id of new Set([comparison.generated, ...comparison.settings.benchmarks])) {
    const where = { id, staged: false };
    const dataset = await db.dataset.findUnique({ where, select: { id: true, name: true } });
    const arms: TestedArm[] = [];
    for (const arm of ArmName.options) {
      const test = comparison.tests.find((one) => one.arm === arm && one.dataset === id);
      const tested = test && (await testedArm(db, arm, test.run));
      if (tested) arms.push(tested);
    }
    if (!dataset || arms.length === 0) continue;
    const isGenerated = id === comparison.generated;
    results.push({
      dataset,
      isGenerated,
      arms: arms.map(armResult),
      contrasts: contrastsAmong(arms),
    });
  }
  return results;
}

async function trainedArms(db: Db, { trainings }: MethodComparison): Promise<TrainedArm[]> {
  const arms: TrainedArm[] = [];
  for (const arm of ArmName.options) {
    const id = trainings[arm];
    if (id === undefined || (await db.training.count({ where: { id } })) === 0) continue;
    const { training, validations, collapse } = await getCurves(db, id);
    if (training) arms.push({ arm, training, validation: validations.at(-1) ?? null, collapse });
  }
  return arms;
}

export async function getMethodResults(db: Db, id: string): Promise<MethodResults> {
  const comparison = await findComparison(db, id);
  const trained = await trainedArms(db, comparison);
  return { ...comparison, trained, results: await testResults(db, comparison) };
}
