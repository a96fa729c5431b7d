import { useRef } from "react";
import { ModelJobForm } from "#components/models/model-job-form.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { GivenEvents } from "#lib/schema/given-events.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import { writtenLines } from "#lib/story/given/notation.ts";
import { storyUnits } from "#lib/text/turns.ts";
import { countOf } from "#lib/text/wording.ts";
import { EventsForm } from "./events-form.tsx";

function describeOrigin({ events, eventsFrom }: CheckedRecord): string {
  const proposer = events?.proposal?.facts.model;
  if (eventsFrom === "model")
    return `Proposed by ${proposer ?? "a model"}. Nobody has checked them.`;
  if (eventsFrom === "edited") {
    return proposer ? `Edited by a person, from a proposal by ${proposer}.` : "Edited by a person.";
  }
  return eventsFrom === "parsed"
    ? "Parsed from greetings and farewells. A person enters at the first turn they hear, and leaves at the last."
    : "The engine cannot read this story. Have a model propose its events, or add them yourself.";
}

function Proposal({
  story,
  proposal,
}: {
  story: string;
  proposal: NonNullable<GivenEvents["proposal"]>;
}) {
  const unread = writtenLines(proposal.output, storyUnits(story).length).filter(
    ({ event }) => !event,
  );
  return (
    <details className="mb-3">
      <summary className="w-fit py-1 text-muted hover:text-ink">
        What the model wrote{unread.length > 0 && ` (${countOf(unread.length, "line")} not read)`}
      </summary>
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-sunken px-3 py-2 font-mono text-xs">
        {proposal.output.trim()}
      </pre>
    </details>
  );
}

interface EventsDialogProps {
  record: CheckedRecord;
  /** `null` for somebody who may only read them. */
  workbench: Workbench | null;
  onClose: () => void;
}

export function EventsDialog({ record, workbench, onClose }: EventsDialogProps) {
  const { story, events, eventsFrom } = record;
  const hasEdits = useRef(false);

  function close(): void {
    if (!hasEdits.current || window.confirm("Discard your changes to these events?")) onClose();
  }

  return (
    <Dialog title="The story's events" description={describeOrigin(record)} onClose={close} wide>
      {eventsFrom === null && workbench && (
        <section aria-label="Propose events" className="mb-5 rounded-xl bg-page p-3">
          <ModelJobForm
            workbench={workbench}
            action="Propose events"
            start={(request) => workbench.proposeEvents({ ...request, story })}
          />
        </section>
      )}
      {events?.proposal && <Proposal story={story} proposal={events.proposal} />}
      <EventsForm
        key={events?.updatedAt}
        record={record}
        workbench={workbench}
        onEdit={() => {
          hasEdits.current = true;
        }}
        onSaved={onClose}
      />
    </Dialog>
  );
}
