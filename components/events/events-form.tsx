import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type SyntheticEvent, useMemo, useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { followJob } from "#lib/client/follow-job.ts";
import type { Workbench } from "#lib/client/source.ts";
import { type EventLine, hasItsNames } from "#lib/schema/given-events.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import { readItem } from "#lib/story/analyse-item.ts";
import { comingsAndGoings } from "#lib/story/conversation/cues.ts";
import { conversationTurns, storyUnits } from "#lib/text/turns.ts";
import { EventsEditor } from "./events-editor.tsx";

function Outcome({ record, lines }: { record: CheckedRecord; lines: EventLine[] }) {
  const events = { lines: lines.filter(hasItsNames) };
  if (events.lines.length === 0) return null;
  const { answer, abstention } = readItem({ ...record, events }, record.convention);
  return answer === null ? (
    abstention?.reason
  ) : (
    <>
      These events answer: <span className="font-serif text-base text-ink">{answer}</span>
    </>
  );
}

interface EventsFormProps {
  record: CheckedRecord;
  workbench: Workbench | null;
  onEdit: () => void;
  onSaved: () => void;
}

export function EventsForm({ record, workbench, onEdit, onSaved }: EventsFormProps) {
  const { story, events } = record;
  const client = useQueryClient();
  const turns = useMemo(() => conversationTurns(story), [story]);
  const sentences = useMemo(() => storyUnits(story).map(({ text }) => text), [story]);
  const [lines, setLines] = useState(() => events?.lines ?? (turns ? comingsAndGoings(turns) : []));
  const [isRemoving, setRemoving] = useState(false);

  async function store(wanted: EventLine[] | null): Promise<void> {
    if (!workbench) return;
    const refresh = (): Promise<void> => client.invalidateQueries();
    const job = await workbench.editEvents({ story, lines: wanted });
    // The trace is right at once. Lists and figures follow when the job has been over them.
    void followJob(workbench, job).then(refresh, refresh);
    onSaved();
    await refresh();
  }
  const save = useMutation({ mutationFn: store });

  function edit(changed: EventLine[]): void {
    setLines(changed);
    onEdit();
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    save.mutate(lines);
  }

  const removal = turns ? "Go back to the parsed ones" : "Remove the events";
  return (
    <form onSubmit={submit}>
      <EventsEditor
        sentences={sentences}
        speakers={turns?.map(({ speaker }) => speaker) ?? null}
        lines={lines}
        onChange={workbench ? edit : undefined}
      />
      <div className="sticky -bottom-3 -mt-px flex flex-col gap-2 border-t bg-card py-3 sm:-bottom-[8dvh]">
        <p role="status" className="wrap-anywhere text-muted empty:hidden">
          {!turns && <Outcome record={record} lines={lines} />}
        </p>
        {save.error && <Problem>{save.error.message}</Problem>}
        {workbench && (
          <div className="flex flex-wrap items-center justify-end gap-2">
            <p className="mr-auto text-muted text-xs">
              They apply to every question on this story.
            </p>
            {events && (
              <Button
                tone={isRemoving ? "danger" : "plain"}
                onClick={() => (isRemoving ? save.mutate(null) : setRemoving(true))}
              >
                {isRemoving ? "Yes, discard these" : removal}
              </Button>
            )}
            <Button
              type="submit"
              tone="primary"
              disabled={save.isPending || (!turns && lines.length === 0)}
            >
              Save as edited
            </Button>
          </div>
        )}
      </div>
    </form>
  );
}
