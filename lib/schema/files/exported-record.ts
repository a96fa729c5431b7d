import { z } from "zod";
import { JudgeAgreement, Judgement } from "../models/judge.ts";
import { TraceRecord } from "../trace.ts";

const ModelLabel = Judgement.pick({ judge: true, label: true }).extend({
  agreement: JudgeAgreement,
});
export type ModelLabel = z.infer<typeof ModelLabel>;

export const ExportedRecord = TraceRecord.extend({ modelLabels: z.array(ModelLabel) });
export type ExportedRecord = z.infer<typeof ExportedRecord>;
