import { getProbeScores } from "#lib/server/probes/probe-scores.ts";
import { getRuleGroup, getRuleLibrary } from "#lib/server/rules/library.ts";
import { compareStoredRuns } from "#lib/server/runs/compare-stored.ts";

/** Figures that go over every trace that they concern. */
export const LONG_READS = { getProbeScores, getRuleGroup, getRuleLibrary, compareStoredRuns };
export type LongRead = keyof typeof LONG_READS;
