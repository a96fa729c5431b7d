import clsx from "clsx";
import { X } from "lucide-react";
import { Button } from "#components/ui/button.tsx";
import { CONTROL_CLASS } from "#components/ui/field.tsx";
import {
  EVENT_FIELDS,
  EventKind,
  type EventLine,
  LONGEST_EVENT_NAME,
} from "#lib/schema/given-events.ts";

/** Each reads on from the first name: "Anne moves marble box". */
const VERBS: Record<EventKind, string> = {
  enter: "enters",
  leave: "leaves",
  in: "is in",
  move: "moves",
  tell: "tells",
  look: "looks into",
  label: "is labelled",
  state: "is now",
  miss: "misses it",
  notice: "notices it",
};
const CONTROL = clsx(CONTROL_CLASS, "h-8 pointer-coarse:h-10");

interface EventRowProps {
  line: EventLine;
  /** What a screen reader calls it. */
  name: string;
  isConversation: boolean;
  /** The id of a list of the names used so far. */
  suggestions: string;
  onChange: (line: EventLine | null) => void;
}

export function EventRow({ line, name, isConversation, suggestions, onChange }: EventRowProps) {
  const fields = isConversation ? ["person"] : EVENT_FIELDS[line.kind];
  const kinds: EventKind[] = isConversation ? ["enter", "leave"] : EventKind.options;

  function rename(place: number, text: string): void {
    onChange({
      ...line,
      names: fields.map((_, at) => (at === place ? text : (line.names[at] ?? ""))),
    });
  }

  const [subject, ...others] = fields.map((field, place) => (
    <input
      key={field}
      aria-label={`${name}: ${field}`}
      placeholder={field === "room" ? "room, if named" : field}
      required={field !== "room"}
      pattern=".*\S.*"
      maxLength={LONGEST_EVENT_NAME}
      list={suggestions}
      value={line.names[place] ?? ""}
      onChange={(event) => rename(place, event.target.value)}
      className={clsx(CONTROL, "w-0 grow basis-24")}
    />
  ));

  function chooseKind(kind: EventKind): void {
    onChange({ ...line, kind, names: line.names.slice(0, EVENT_FIELDS[kind].length) });
  }

  return (
    <div className="flex gap-1">
      <div className="flex min-w-0 grow flex-wrap gap-1">
        {subject}
        <select
          aria-label={`${name}: kind`}
          value={line.kind}
          onChange={(event) => chooseKind(EventKind.parse(event.target.value))}
          className={clsx(CONTROL, "w-30 bg-sunken")}
        >
          {kinds.map((kind) => (
            <option key={kind} value={kind}>
              {VERBS[kind]}
            </option>
          ))}
        </select>
        {others}
      </div>
      <Button
        tone="quiet"
        className="px-2! disabled:hidden"
        aria-label={`Remove: ${name}`}
        onClick={() => onChange(null)}
      >
        <X aria-hidden size={14} />
      </Button>
    </div>
  );
}
