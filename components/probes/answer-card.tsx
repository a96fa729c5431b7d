import type { ReactNode } from "react";
import { AnswerLine } from "#components/trace/header/answer-line.tsx";
import { usePalette } from "#components/trace/palette.ts";
import { StepsView } from "#components/trace/reasoning/steps-view.tsx";
import { Card } from "#components/ui/card.tsx";
import type { CheckedRecord } from "#lib/schema/record.ts";

interface AnswerCardProps {
  title: string;
  aside?: string;
  record: CheckedRecord;
  /** Half a reply has no answer to show and no claims to check. */
  state?: "done" | "running" | "unfinished";
  showsChecks: boolean;
  children?: ReactNode;
}

/** One side of a comparison: the true answer, the model's, and its steps. */
export function AnswerCard(props: AnswerCardProps) {
  const { title, aside, record, state = "done", showsChecks, children } = props;
  const palette = usePalette(record);
  return (
    <Card title={title} aside={aside}>
      <div className="flex flex-col gap-2 px-4 pb-3">
        <AnswerLine record={state === "done" ? record : { ...record, outcome: null }} />
        {children}
      </div>
      {record.output !== null && (
        <div className="flex max-h-[32rem] min-h-0 flex-col border-t">
          <StepsView
            record={record}
            palette={palette}
            streaming={state === "running"}
            showsChecks={showsChecks && state === "done"}
          />
        </div>
      )}
    </Card>
  );
}
