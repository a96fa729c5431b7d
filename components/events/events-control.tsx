import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { deferred } from "#components/ui/deferred.tsx";
import { ORIGIN_TITLES } from "#lib/schema/given-events.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";

const EventsDialog = deferred(async () => (await import("./events-dialog.tsx")).EventsDialog);

interface EventsControlProps {
  record: CheckedRecord;
  /** Only a stored story can be given events. */
  isStored: boolean;
  isConversation?: boolean;
}

/** Says where the events came from, and opens them where they can be read or changed. */
export function EventsControl({ record, isStored, isConversation = false }: EventsControlProps) {
  const owner = useOwnersWorkbench();
  const [isOpen, setOpen] = useState(false);
  const workbench = isStored ? owner : null;
  const { eventsFrom } = record;
  if (eventsFrom === null && !workbench) return null;
  const title = eventsFrom && (
    <span>
      Events: <span className="font-medium text-ink">{ORIGIN_TITLES[eventsFrom]}</span>
    </span>
  );
  if (eventsFrom === "parsed" && !isConversation) return title;

  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
        className="-mr-2 flex h-7 pointer-coarse:h-9 items-center gap-1 rounded-md px-2 hover:bg-sunken"
      >
        {title ?? <span className="font-medium text-accent">Add events</span>}
        <ChevronDown aria-hidden className="size-3.5" />
      </button>
      {isOpen && (
        <EventsDialog record={record} workbench={workbench} onClose={() => setOpen(false)} />
      )}
    </>
  );
}
