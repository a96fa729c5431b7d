import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type SyntheticEvent, useState } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { Button } from "#components/ui/button.tsx";
import { InputField, SelectField } from "#components/ui/field.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { Problem } from "#components/ui/problem.tsx";
import type { Workbench } from "#lib/client/source.ts";
import { DEMO_TOUR } from "#lib/schema/share/demo.ts";
import { LONGEST_CAPTION, LONGEST_TOUR_TITLE, type Tour } from "#lib/schema/share/tour.ts";
import { TOURS_QUERY, useTours } from "./use-tours.ts";

export function AddToTour({ workbench, view }: { workbench: Workbench; view: string }) {
  const source = useSource();
  const client = useQueryClient();
  const tours = useTours().data;
  const [chosen, setChosen] = useState<string>();
  const [caption, setCaption] = useState("");
  const [newTitle, setNewTitle] = useState("");
  // The demo's tour goes when the demo is removed, and would take the stop with it.
  const own = tours?.filter((tour) => tour.id !== DEMO_TOUR) ?? [];
  const id = chosen ?? own.at(-1)?.id ?? "";
  const defaultTitle = `Tour ${own.length + 1}`;

  async function add(): Promise<Tour> {
    // Read afresh, since another tab may have added a stop.
    const stored = await source.listTours();
    const tour = stored.find((one) => one.id === id);
    const title = tour?.title ?? (newTitle.trim() || defaultTitle);
    return workbench.saveTour(
      { title, stops: [...(tour?.stops ?? []), { view, caption }] },
      tour?.id,
    );
  }
  const adding = useMutation({
    mutationFn: add,
    onSuccess: () => client.invalidateQueries(TOURS_QUERY),
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    adding.mutate();
  }

  if (adding.data) {
    return (
      <p role="status" className="wrap-anywhere">
        It is stop {adding.data.stops.length} of{" "}
        <Link href="/tours" className={LINK_CLASS}>
          {adding.data.title}
        </Link>
        .
      </p>
    );
  }
  return (
    <form onSubmit={submit} className="flex flex-wrap items-end gap-2">
      <SelectField
        label="Tour"
        className="grow basis-36"
        value={id}
        onChange={(event) => setChosen(event.target.value)}
      >
        {tours?.map((tour) => (
          <option key={tour.id} value={tour.id}>
            {tour.title}
          </option>
        ))}
        <option value="">A new tour</option>
      </SelectField>
      {tours && id === "" && (
        <InputField
          label="Its title"
          className="grow basis-36"
          placeholder={defaultTitle}
          maxLength={LONGEST_TOUR_TITLE}
          value={newTitle}
          onChange={(event) => setNewTitle(event.target.value)}
        />
      )}
      <InputField
        label="Caption"
        className="grow basis-88"
        maxLength={LONGEST_CAPTION}
        value={caption}
        onChange={(event) => setCaption(event.target.value)}
      />
      <Button type="submit" className="ml-auto" disabled={!tours || adding.isPending}>
        Add to tour
      </Button>
      {adding.error && <Problem>{adding.error.message}</Problem>}
    </form>
  );
}
