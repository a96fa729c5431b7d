import { Plus } from "lucide-react";
import { useId } from "react";
import { Button } from "#components/ui/button.tsx";
import type { EventLine } from "#lib/schema/given-events.ts";
import { EventRow } from "./event-row.tsx";

interface EventsEditorProps {
  sentences: string[];
  /** `null` unless the story is a conversation. Then by turn. */
  speakers: string[] | null;
  lines: EventLine[];
  /** Without it the events are only shown. */
  onChange?: (lines: EventLine[]) => void;
}

/** Each sentence, with its events under it. */
export function EventsEditor({ sentences, speakers, lines, onChange }: EventsEditorProps) {
  const suggestions = useId();
  const noun = speakers ? "turn" : "sentence";
  const names = new Set([...(speakers ?? []), ...lines.flatMap((line) => line.names)]);

  function add(sentence: number): void {
    const speaker = speakers?.[sentence];
    const line: EventLine = speaker
      ? { sentence, kind: "leave", names: [speaker] }
      : { sentence, kind: "state", names: [] };
    onChange?.([...lines, line]);
  }

  function replace(old: EventLine, next: EventLine | null): void {
    onChange?.(lines.flatMap((line) => (line === old ? (next ?? []) : line)));
  }

  return (
    <fieldset disabled={!onChange} className="min-w-0">
      <ol className="divide-y border-y">
        {[...sentences.entries()].map(([sentence, text]) => (
          <li key={sentence} className="flex flex-col gap-1 py-1.5">
            <div className="flex items-baseline gap-2">
              <span className="w-5 shrink-0 text-right text-muted text-xs tabular-nums">
                {sentence + 1}
              </span>
              <p className="wrap-anywhere min-w-0 grow font-serif text-base">{text}</p>
              <Button
                tone="quiet"
                className="self-start px-2! disabled:hidden"
                aria-label={`Add an event at ${noun} ${sentence + 1}`}
                onClick={() => add(sentence)}
              >
                <Plus aria-hidden size={14} />
              </Button>
            </div>
            {[...lines.filter((line) => line.sentence === sentence).entries()].map(([at, line]) => (
              <div key={at} className="pl-7">
                <EventRow
                  line={line}
                  name={`Event ${at + 1} of ${noun} ${sentence + 1}`}
                  isConversation={speakers !== null}
                  suggestions={suggestions}
                  onChange={(next) => replace(line, next)}
                />
              </div>
            ))}
          </li>
        ))}
      </ol>
      <datalist id={suggestions}>
        {[...names].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </fieldset>
  );
}
