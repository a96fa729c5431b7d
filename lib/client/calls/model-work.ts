import type { z } from "zod";
import type { MatchRequest } from "#lib/schema/decrypto.ts";
import type { EventsEdit, ProposalRequest } from "#lib/schema/given-events.ts";
import type { Job } from "#lib/schema/job.ts";
import type { JudgeRequest, RunJudges, TraceJudgements } from "#lib/schema/models/judge.ts";
import type { Run } from "#lib/schema/run.ts";
import type { Transport } from "../transport.ts";

/** A model's other work: proposing events, judging, and playing Decrypto. */
export interface ModelWorkCalls {
  editEvents(edit: EventsEdit): Promise<Job>;
  proposeEvents(request: z.input<typeof ProposalRequest>): Promise<Job>;
  getJudgements(traceId: string): Promise<TraceJudgements>;
  getJudges(runId: string): Promise<RunJudges>;
  startJudge(runId: string, request: z.input<typeof JudgeRequest>): Promise<Job>;
  startMatch(request: z.input<typeof MatchRequest>): Promise<Run>;
}

export function modelWorkCalls({ request, jsonBody }: Transport): ModelWorkCalls {
  const judgesOf = (id: string): string => `/runs/${encodeURIComponent(id)}/judges`;
  return {
    editEvents: (edit) => request("/events", jsonBody("PUT", edit)),
    proposeEvents: (body) => request("/events/proposals", jsonBody("POST", body)),
    getJudgements: (id) => request(`/traces/${encodeURIComponent(id)}/judgements`),
    getJudges: (id) => request(judgesOf(id)),
    startJudge: (id, body) => request(judgesOf(id), jsonBody("POST", body)),
    startMatch: (body) => request("/decrypto", jsonBody("POST", body)),
  };
}
