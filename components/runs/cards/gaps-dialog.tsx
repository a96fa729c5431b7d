import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { OutcomeMark } from "#components/trace/header/outcome-mark.tsx";
import { traceHref } from "#components/trace/trace-address.ts";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { traceQuery } from "#lib/client/trace-queries.ts";
import type { TracePair } from "#lib/schema/probes/probe-scores.ts";
import type { Run } from "#lib/schema/run.ts";
import { countOf } from "#lib/text/wording.ts";
import { itemTitle } from "#lib/trace/item-keys.ts";

const PAIRS_PER_PAGE = 15;

function Answer({ id, title }: { id: string; title: string }) {
  const { data: trace, error } = useQuery(traceQuery(useSource(), id));
  if (!trace) return <p className="min-h-20 p-2 text-muted">{error?.message ?? "Loading…"}</p>;
  return (
    <Link
      href={traceHref(id, { q: "", facets: { run: [trace.run.id] } })}
      className="wrap-anywhere min-w-0 rounded-lg p-2 hover:bg-sunken"
    >
      <span className="block text-muted text-xs">{title}</span>
      <span className="line-clamp-3 font-serif">{itemTitle(trace)}</span>
      <span className="mt-0.5 flex items-baseline gap-1.5 font-semibold font-serif">
        {trace.outcome && <OutcomeMark outcome={trace.outcome} compact />}
        <span className="line-clamp-3">{trace.modelAnswer}</span>
      </span>
    </Link>
  );
}

interface GapsDialogProps {
  run: Run;
  gaps: TracePair[];
  onClose: () => void;
}

/** The pairs behind the rate. No filter can list them, since each is a fact about two traces. */
export function GapsDialog({ run, gaps, onClose }: GapsDialogProps) {
  const [shown, setShown] = useState(PAIRS_PER_PAGE);
  return (
    <Dialog
      title="Belief right, action wrong"
      description={`${countOf(gaps.length, "pair")} in ${run.name}. Choose an answer to read its trace.`}
      onClose={onClose}
      wide
    >
      <ol className="-mx-2">
        {gaps.slice(0, shown).map(({ belief, action }) => (
          <li key={action} className="grid gap-x-2 border-t py-1 sm:grid-cols-2">
            <Answer id={belief} title="Belief" />
            <Answer id={action} title="Action" />
          </li>
        ))}
      </ol>
      {shown < gaps.length && (
        <Button className="mt-3" onClick={() => setShown(shown + PAIRS_PER_PAGE)}>
          Show more
        </Button>
      )}
    </Dialog>
  );
}
