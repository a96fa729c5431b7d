import { rate, section } from "#lib/cli/text/report.ts";
import { fromFailure, parseRequest, TomscopeError } from "#lib/schema/errors.ts";
import { RunProbeRequest, type RunProbes } from "#lib/schema/probes/trace-probes.ts";
import { chooseTraces, NOTHING_TO_PROBE } from "#lib/server/probes/execute-trace-probes.ts";
import { probeReasoningHere } from "#lib/server/probes/trace-probe-job.ts";
import { getRunTraceProbes } from "#lib/server/probes/trace-probe-results.ts";
import {
  describeArea,
  describeReasonedAgain,
  describeSubject,
} from "#lib/strategies/trace-probes/wording.ts";
import { countOf } from "#lib/text/wording.ts";
import type { ProbeKind } from "./kind.ts";

function describe(probes: RunProbes): string {
  const { traces, subject, survival, curve, areaOverCurve } = probes;
  const lines = (rows: RunProbes["survival"]): [string, string][] =>
    rows.map((row) => [row.title, rate(row.rate)]);
  return [
    `Reasoning probed in ${countOf(traces.length, "trace")}. ${subject ? describeSubject(subject) : ""}`,
    describeReasonedAgain(probes),
    section("The answer survives", lines(survival)),
    section("The same answer, given early", [
      ...lines(curve),
      ["Area over the curve", describeArea(areaOverCurve)],
    ]),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export const reasoningKind: ProbeKind = {
  name: "reasoning",
  async perform({ store, run, plan, hooks, ...task }) {
    const { limit, steps } = parseRequest(RunProbeRequest, task);
    // Not a failure: the other kinds of probe need no reasoning.
    const [first] = await chooseTraces(store.read, { run: run.id, limit: 1 });
    if (!first) return { text: NOTHING_TO_PROBE, json: null };

    const target = { run: run.id, limit };
    const job = await probeReasoningHere(store, { ...plan, target, steps }, hooks);
    if (job.error) throw fromFailure(job.error);
    if (job.status !== "done") {
      throw new TomscopeError("cancelled", "Stopped. The same command takes it up where it was.");
    }
    const probes = await getRunTraceProbes(store.read, run.id, { isOwner: true });
    return { text: describe(probes), json: probes };
  },
};
