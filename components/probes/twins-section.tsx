import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { UnfinishedRun } from "#components/runs/unfinished-run.tsx";
import { isUnderWay } from "#components/runs/use-polled-list.ts";
import { OutcomeMark } from "#components/trace/header/outcome-mark.tsx";
import type { Palette } from "#components/trace/palette.ts";
import { Passage } from "#components/trace/text/passage.tsx";
import { traceHref } from "#components/trace/trace-address.ts";
import { Card } from "#components/ui/card.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { EmptyState, ErrorState, LoadingState } from "#components/ui/states.tsx";
import { twinKind } from "#lib/query/probes/twin-kinds.ts";
import { toFailure } from "#lib/schema/errors.ts";
import { TWIN_COLUMN } from "#lib/schema/probes/probe-scores.ts";
import type { TraceTwins } from "#lib/schema/probes/story-probe.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { bareQuestion } from "#lib/trace/item-keys.ts";
import { familyPalette } from "./family-palette.ts";
import type { ProbeSectionProps } from "./probe-section.ts";
import { RunTwins } from "./run-twins.tsx";
import { StoryChanges } from "./story-changes.tsx";
import { WholeRunTwins } from "./whole-run-twins.tsx";

const POLL_MS = 1000;
const SHOWN_LENGTH = 80;

interface TwinRowProps {
  twin: TraceTwins["twins"][number];
  original: TraceRecord;
  palette: Palette;
  runId: string | undefined;
}

function Answers({ twin, palette }: Pick<TwinRowProps, "twin" | "palette">) {
  const { answer, modelAnswer, outcome } = twin;
  const value = "flex min-h-7 flex-wrap items-center gap-x-2 font-serif text-base";
  return (
    <dl className="grid grow grid-cols-2 gap-x-6">
      <div className="min-w-0">
        <dt className="text-muted text-xs leading-5">True answer</dt>
        <dd className={value}>
          <Passage text={answer ?? ""} palette={palette} length={SHOWN_LENGTH} />
        </dd>
      </div>
      {outcome !== null && (
        <div className="min-w-0">
          <dt className="text-muted text-xs leading-5">Model said</dt>
          <dd className={value}>
            {modelAnswer !== null && (
              <Passage text={modelAnswer} palette={palette} length={SHOWN_LENGTH} />
            )}
            <OutcomeMark outcome={outcome} />
          </dd>
        </div>
      )}
    </dl>
  );
}

function TwinRow({ twin, original, palette, runId = "" }: TwinRowProps) {
  const { title, description } = twinKind(String(twin.metadata[TWIN_COLUMN]));
  const question = bareQuestion(twin.question);
  return (
    <li className="grid gap-x-6 gap-y-1.5 border-t px-4 py-2.5 lg:grid-cols-[14rem_1fr_30rem]">
      <div>
        <h3 className="font-semibold">{title}</h3>
        <p className="text-muted text-xs">{description}</p>
      </div>
      <div className="min-w-0">
        {question !== bareQuestion(original.question) && (
          <p className="wrap-anywhere font-serif">{question}</p>
        )}
        <StoryChanges original={original.story} story={twin.story} palette={palette} />
      </div>
      <div className="flex items-start justify-between gap-3">
        <Answers twin={twin} palette={palette} />
        {twin.id && (
          <Link
            href={traceHref(twin.id, { q: "", facets: { run: [runId] } })}
            aria-label={`Read the trace: ${title}`}
            className={`${LINK_CLASS} mt-6 shrink-0`}
          >
            Read
          </Link>
        )}
      </div>
    </li>
  );
}

function Standing({ twins, run }: TraceTwins) {
  const answered = twins.filter(({ id }) => id !== null);
  if (!run || answered.length === 0) {
    return (
      <p className="max-w-prose text-muted">
        Each twin changes the story in one way, and its true answer is derived again. A model that
        tracks beliefs gets every one right.
      </p>
    );
  }
  const right = answered.filter(({ correct }) => correct).length;
  const standing = right < answered.length ? "The family fails" : "The family holds";
  const isOpen = right === answered.length && answered.length < twins.length;
  return (
    <div className="wrap-anywhere min-w-0">
      <p role="status" className="font-semibold text-base">
        {isOpen ? "So far" : standing}: {right} of {answered.length} right.
      </p>
      <p className="text-muted text-xs">Answered in {run.name}</p>
    </div>
  );
}

function NoTwins({ trace }: { trace: TraceRecord }) {
  return (
    <p className="wrap-anywhere px-4 pb-4 text-muted">
      No twins can be made, since their true answers must be derived.{" "}
      {trace.abstention?.reason ?? "The engine cannot retell this story."} You can still edit the
      story by hand.
    </p>
  );
}

/** `isStaged` leaves out all that is for making more. */
export function TwinsSection({
  trace,
  prober,
  isStaged,
}: ProbeSectionProps & { isStaged?: boolean }) {
  const { figures, workbench } = useSource();
  const query = useQuery({
    queryKey: ["twins", trace.id],
    queryFn: () => figures.getTraceTwins(trace.id),
    refetchInterval: ({ state }) =>
      state.data?.run && isUnderWay(state.data.run) ? POLL_MS : false,
  });
  const family = query.data?.twins;
  const palette = useMemo(() => familyPalette(trace, family ?? []), [trace, family]);
  if (!workbench && query.error && toFailure(query.error).code === "not-found") {
    return (
      <EmptyState title="This copy holds no twins of this story">
        You can still edit the story and see the lanes change.
      </EmptyState>
    );
  }
  if (query.isError) return <ErrorState error={query.error} onRetry={query.refetch} />;
  if (!query.data) return <LoadingState what="the twins" />;
  const { twins, run } = query.data;

  return (
    <>
      <Card title="Twins of this story">
        {twins.length === 0 ? (
          <NoTwins trace={trace} />
        ) : (
          <>
            <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 px-4 pb-3">
              <Standing twins={twins} run={run} />
              {!isStaged && (
                <RunTwins
                  runId={trace.run.id}
                  scope={{ trace: trace.id }}
                  prober={prober}
                  label={run ? "Run again" : "Run the twins"}
                  disabled={run !== null && isUnderWay(run)}
                />
              )}
              {run?.job && run.settings?.probeOf?.trace && (
                <div className="basis-full">
                  <UnfinishedRun run={run} job={run.job} />
                </div>
              )}
            </div>
            <ul aria-label="Twins">
              {twins.map((twin) => (
                <TwinRow
                  key={`${twin.metadata[TWIN_COLUMN]} ${twin.story}`}
                  twin={twin}
                  original={trace}
                  palette={palette}
                  runId={run?.id}
                />
              ))}
            </ul>
          </>
        )}
      </Card>
      {workbench && !isStaged && (
        <Card title="Twins of every story in this run">
          <div className="px-4 pb-4">
            <WholeRunTwins runId={trace.run.id} prober={prober} />
          </div>
        </Card>
      )}
    </>
  );
}
