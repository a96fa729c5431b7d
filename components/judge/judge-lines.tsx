import { useQuery } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import type { Workbench } from "#lib/client/source.ts";
import { LABEL_TITLES } from "#lib/schema/label.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { describeAgreement } from "./agreement-text.ts";

/** What model judges made of a trace. Most traces have none, and then nothing is shown. */
export function JudgeLines({ workbench, trace }: { workbench: Workbench; trace: TraceRecord }) {
  const { data } = useQuery({
    queryKey: ["judgements", trace.id, trace.labels.map(({ revisionId }) => revisionId)],
    queryFn: () => workbench.getJudgements(trace.id),
  });
  return data?.items.map(({ judge, label, call, agreement }) => (
    <details
      key={judge}
      className="shrink-0 rounded-lg border border-dashed px-3 py-1.5 text-[13px]"
    >
      <summary className="wrap-anywhere">
        <Bot aria-hidden size={14} className="mr-1.5 inline align-[-2px] text-muted" />
        <strong className="font-semibold">
          Model-labelled: {label ? LABEL_TITLES[label] : "no label"}
        </strong>{" "}
        <span className="text-muted">
          by {judge}. {describeAgreement(agreement)}
        </span>
      </summary>
      <pre className="wrap-anywhere mt-1.5 whitespace-pre-wrap font-mono text-xs">
        {call.prefill}
        {call.output}
      </pre>
    </details>
  ));
}
