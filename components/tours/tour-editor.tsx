import { useMutation, useQueryClient } from "@tanstack/react-query";
import { ArrowDown, ArrowUp, type LucideIcon, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { presentTour } from "#components/present/addresses.ts";
import { Link } from "#components/providers/navigation.tsx";
import { Button } from "#components/ui/button.tsx";
import { CONTROL_CLASS } from "#components/ui/field.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { Problem } from "#components/ui/problem.tsx";
import type { Workbench } from "#lib/client/source.ts";
import {
  LONGEST_CAPTION,
  LONGEST_TOUR_TITLE,
  type Tour,
  type TourStop,
} from "#lib/schema/share/tour.ts";
import { StopTitle } from "./stop-title.tsx";
import { TOURS_QUERY } from "./use-tours.ts";

/** A stop keeps its key as it moves, and so its button keeps the focus. */
type KeyedStop = TourStop & { key: number };

interface Draft {
  title: string;
  stops: KeyedStop[];
}

function IconButton(props: { label: string; Icon: LucideIcon; onClick: (() => void) | null }) {
  const { label, Icon, onClick } = props;
  return (
    <Button
      tone="quiet"
      className="px-2!"
      aria-label={label}
      disabled={!onClick}
      onClick={onClick ?? undefined}
    >
      <Icon aria-hidden size={14} />
    </Button>
  );
}

interface TourEditorProps {
  workbench: Workbench;
  tour: Tour;
  /** Goes beside the title. */
  children: ReactNode;
}

/** Text is saved as its field is left, and any other change at once. */
export function TourEditor({ workbench, tour, children }: TourEditorProps) {
  const client = useQueryClient();
  const [draft, setDraft] = useState<Draft>({
    title: tour.title,
    stops: tour.stops.map((stop, key) => ({ ...stop, key })),
  });
  const saving = useMutation({
    scope: { id: tour.id },
    mutationFn: (content: Draft) => workbench.saveTour(content, tour.id),
    onSuccess: () => client.invalidateQueries(TOURS_QUERY),
  });
  const [removed, setRemoved] = useState<{ stop: KeyedStop; index: number } | null>(null);
  const { stops } = draft;
  const save = (): void => saving.mutate(draft);

  function rearrange(next: KeyedStop[]): void {
    setDraft({ ...draft, stops: next });
    saving.mutate({ ...draft, stops: next });
  }

  function remove(stop: KeyedStop, index: number): void {
    setRemoved({ stop, index });
    rearrange(stops.toSpliced(index, 1));
  }

  function putBack(): void {
    if (removed) rearrange(stops.toSpliced(removed.index, 0, removed.stop));
    setRemoved(null);
  }

  function mover(stop: KeyedStop, to: number): (() => void) | null {
    if (to < 0 || to >= stops.length) return null;
    return () => rearrange(stops.filter((other) => other !== stop).toSpliced(to, 0, stop));
  }

  return (
    <div className="flex flex-col gap-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="sr-only">{tour.title}</h2>
        <input
          aria-label="Title"
          maxLength={LONGEST_TOUR_TITLE}
          value={draft.title}
          onChange={(event) => setDraft({ ...draft, title: event.target.value })}
          onBlur={save}
          className={`${CONTROL_CLASS} h-10 grow basis-72 font-semibold font-serif text-xl!`}
        />
        {children}
      </div>
      <ol className="divide-y">
        {stops.map((stop, index) => (
          <li key={stop.key} className="flex flex-wrap items-center gap-x-2 gap-y-1 py-2">
            <Link
              href={presentTour(tour.id, index)}
              className={`${LINK_CLASS} wrap-anywhere basis-full text-muted text-xs`}
            >
              {index + 1}. <StopTitle view={stop.view} />
            </Link>
            <textarea
              aria-label={`Caption of stop ${index + 1}`}
              placeholder="Caption"
              rows={1}
              maxLength={LONGEST_CAPTION}
              value={stop.caption}
              onChange={({ target: { value: caption } }) =>
                setDraft({ ...draft, stops: stops.with(index, { ...stop, caption }) })
              }
              onBlur={save}
              className={`${CONTROL_CLASS} field-sizing-content grow basis-64 resize-none py-1.5`}
            />
            <div className="ml-auto flex">
              <IconButton
                label={`Move stop ${index + 1} up`}
                Icon={ArrowUp}
                onClick={mover(stop, index - 1)}
              />
              <IconButton
                label={`Move stop ${index + 1} down`}
                Icon={ArrowDown}
                onClick={mover(stop, index + 1)}
              />
              <IconButton
                label={`Remove stop ${index + 1}`}
                Icon={X}
                onClick={() => remove(stop, index)}
              />
            </div>
          </li>
        ))}
      </ol>
      {removed && (
        <p role="status" className="text-muted">
          Stop {removed.index + 1} was removed.{" "}
          <button type="button" className={LINK_CLASS} onClick={putBack}>
            Put it back
          </button>
        </p>
      )}
      {saving.error && <Problem>Not saved. {saving.error.message}</Problem>}
    </div>
  );
}
