"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { Presentation } from "lucide-react";
import { EndButton } from "#components/access/end-button.tsx";
import { presentTour } from "#components/present/addresses.ts";
import { Link } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { ShareButton } from "#components/share/share-button.tsx";
import { buttonClass } from "#components/ui/button.tsx";
import { Page } from "#components/ui/page.tsx";
import { EmptyState, ErrorState, LoadingState } from "#components/ui/states.tsx";
import type { Tour } from "#lib/schema/share/tour.ts";
import { StopTitle } from "./stop-title.tsx";
import { TourEditor } from "./tour-editor.tsx";
import { TOURS_QUERY } from "./use-tours.ts";

const HOW_TO_ADD = "choose Share on a trace, a comparison or a chart, and then Add to tour.";

function Stops({ tour }: { tour: Tour }) {
  return (
    <ol className="divide-y border-t">
      {[...tour.stops.entries()].map(([index, { view, caption }]) => (
        <li key={index}>
          <Link
            href={presentTour(tour.id, index)}
            className="wrap-anywhere block px-4 py-2.5 -outline-offset-2 hover:bg-page"
          >
            <span className="block text-muted text-xs">
              {index + 1}. <StopTitle view={view} />
            </span>{" "}
            <span className="block font-serif text-base">{caption}</span>
          </Link>
        </li>
      ))}
    </ol>
  );
}

function TourCard({ tour }: { tour: Tour }) {
  const workbench = useOwnersWorkbench();
  const client = useQueryClient();

  async function remove(): Promise<void> {
    await workbench?.deleteTour(tour.id);
    await client.invalidateQueries(TOURS_QUERY);
  }

  const actions = (
    <div className="ml-auto flex gap-2">
      {workbench && (
        <EndButton
          verb="Delete"
          subject={tour.title}
          consequence="Its traces stay, and so do the copies that you have shared."
          end={remove}
        />
      )}
      <ShareButton tour={tour.id} />
      <Link href={presentTour(tour.id)} className={buttonClass("primary")}>
        <Presentation aria-hidden size={14} />
        Present
      </Link>
    </div>
  );
  return (
    <section
      aria-label={tour.title}
      className="max-w-4xl overflow-hidden rounded-xl border bg-card"
    >
      {workbench ? (
        <TourEditor workbench={workbench} tour={tour}>
          {actions}
        </TourEditor>
      ) : (
        <>
          <header className="flex flex-wrap items-center gap-2 px-4 py-3">
            <h2 className="wrap-anywhere font-semibold font-serif text-xl">{tour.title}</h2>
            {actions}
          </header>
          <Stops tour={tour} />
        </>
      )}
    </section>
  );
}

export function ToursScreen() {
  const isOwner = useOwnersWorkbench() !== null;
  const source = useSource();
  const query = useQuery({
    ...TOURS_QUERY,
    queryFn: () => source.listTours(),
    refetchOnMount: "always",
  });
  if (query.isLoadingError) return <ErrorState error={query.error} onRetry={query.refetch} />;
  // An editor starts from what it is given, which must not be an old copy.
  if (!query.data || !query.isFetchedAfterMount) return <LoadingState what="tours" />;
  return (
    <Page
      title="Tours"
      subtitle="Traces and charts in the order of a talk. Arrow keys or a clicker unfold them."
    >
      {query.data.length === 0 && (
        <EmptyState title="No tours yet">
          {isOwner ? `To start one, ${HOW_TO_ADD}` : "They appear here once the owner makes one."}
        </EmptyState>
      )}
      {query.data.map((tour) => (
        <TourCard key={tour.id} tour={tour} />
      ))}
      {isOwner && query.data.length > 0 && (
        <p className="max-w-4xl text-muted">
          To add a stop or start another tour, {HOW_TO_ADD} For a room with no network, Share on a
          tour gives one file that opens from disk.
        </p>
      )}
    </Page>
  );
}
