import { useMutation } from "@tanstack/react-query";
import { Link } from "#components/providers/navigation.tsx";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ProgressBar } from "#components/ui/progress-bar.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { Permission } from "#lib/schema/dataset.ts";
import {
  isStored,
  PERMISSION_WORDS,
  type Published,
  sourcePage,
} from "#lib/schema/files/published.ts";
import type { Job } from "#lib/schema/job.ts";
import { countOf } from "#lib/text/wording.ts";
import { pageOfPublished } from "./addresses.ts";
import { isFetching, useShowJob } from "./use-published.ts";

const SHORT_COMMIT = 7;

interface EntryProps {
  workbench: Workbench;
  entry: Published;
}

function countParts({ kind }: Published, count: number): string {
  return countOf(count, kind === "runs" ? "run" : "dataset");
}

function PermissionValue({ permission }: { permission: Permission }) {
  return (
    <dd className={permission === "forbidden" ? "font-semibold text-bad" : undefined}>
      {PERMISSION_WORDS[permission]}
    </dd>
  );
}

function Terms({ entry }: { entry: Published }) {
  return (
    <dl className="wrap-anywhere grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-2 border-y py-3 text-[13px] [&>dt]:text-muted">
      <dt>Credit</dt>
      <dd>{entry.credit}</dd>
      <dt>Licence</dt>
      <dd>{entry.licence}</dd>
      <dt>Training</dt>
      <PermissionValue permission={entry.training} />
      <dt>Republishing</dt>
      <PermissionValue permission={entry.republishing} />
      <dt>Source</dt>
      <dd>
        <a href={sourcePage(entry)} target="_blank" rel="noreferrer" className={LINK_CLASS}>
          {entry.repository}
        </a>{" "}
        on GitHub, at <span className="font-mono">{entry.commit.slice(0, SHORT_COMMIT)}</span>
      </dd>
    </dl>
  );
}

function UnderWay({ workbench, job }: { workbench: Workbench; job: Job }) {
  const stop = useMutation({ mutationFn: () => workbench.stopJob(job.id) });
  const waiting = job.status === "queued" ? "Waiting to start" : "Starting";
  return (
    <>
      {stop.error && <Problem>{stop.error.message}</Problem>}
      <div className="flex items-center gap-3">
        <ProgressBar progress={job.progress} waiting={waiting} />
        <Button disabled={stop.isPending || stop.isSuccess} onClick={() => stop.mutate()}>
          Stop
        </Button>
      </div>
    </>
  );
}

function describeState(entry: Published): string {
  const { parts, storedParts, job } = entry;
  if (isStored(entry)) return "You have this already.";
  const stored = storedParts > 0 ? `You have ${storedParts} of ${countParts(entry, parts)}.` : "";
  return job?.status === "stopped" ? `Stopped. ${stored || "Nothing was stored."}` : stored;
}

function AtRest({ workbench, entry }: EntryProps) {
  const showJob = useShowJob();
  const start = useMutation({
    mutationFn: () => workbench.fetchPublished(entry.id),
    onSuccess: (job) => showJob(entry.id, job),
  });
  const missing = entry.parts - entry.storedParts;
  const problem = start.error ?? (missing > 0 ? entry.job?.error : null);
  const page = pageOfPublished(entry);
  return (
    <>
      {problem && <Problem>{problem.message}</Problem>}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p role="status" className="mr-auto text-muted">
          {describeState(entry)}
        </p>
        {page && (
          <Link href={page} className={buttonClass(missing > 0 ? "plain" : "primary")}>
            Open
          </Link>
        )}
        {missing > 0 && (
          <Button tone="primary" disabled={start.isPending} onClick={() => start.mutate()}>
            {problem ? "Try again" : `Download ${countParts(entry, missing)}`}
          </Button>
        )}
      </div>
    </>
  );
}

/** The terms stand above the button, so that they are read before anything is downloaded. */
export function PublishedEntry({ workbench, entry }: EntryProps) {
  return (
    <section aria-label={entry.title} className="flex min-w-0 flex-col gap-3">
      <div>
        <h3 className="font-semibold font-serif text-lg">{entry.title}</h3>
        <p className="mt-1">{entry.summary}</p>
      </div>
      <Terms entry={entry} />
      {entry.caveat && <Notice>{entry.caveat}</Notice>}
      {entry.job && isFetching(entry) ? (
        <UnderWay workbench={workbench} job={entry.job} />
      ) : (
        <AtRest workbench={workbench} entry={entry} />
      )}
    </section>
  );
}
