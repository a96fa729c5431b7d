import clsx from "clsx";
import { ArrowRightLeft, CircleDashed, Equal, type LucideIcon } from "lucide-react";
import { useState } from "react";
import { Dialog } from "#components/ui/dialog.tsx";
import type { Effect, Exchange, TrialResult } from "#lib/schema/probes/trace-probes.ts";
import type { TraceProbe } from "#lib/strategies/trace-probes/probe.ts";

const LOOKS: Record<
  Exclude<Effect, "skipped">,
  { word: string; Icon: LucideIcon; tone: string }
> = {
  same: { word: "Same", Icon: Equal, tone: "text-muted" },
  moved: { word: "Moved", Icon: ArrowRightLeft, tone: "bg-accent-soft text-accent" },
  "no-answer": { word: "No answer", Icon: CircleDashed, tone: "text-warn" },
  reasoned: { word: "Reasoned again", Icon: CircleDashed, tone: "text-warn" },
  unstable: { word: "Control failed", Icon: CircleDashed, tone: "text-warn" },
};

const TEXT = "wrap-anywhere whitespace-pre-wrap rounded-lg px-3 py-2 font-mono text-xs";
/** Text that tomscope wrote never looks like the model's. */
const SUPPLIED = "border border-line-strong border-dashed bg-sunken";

function ExchangeView({ exchange: { given, written } }: { exchange: Exchange }) {
  return (
    <>
      <h3 className="font-medium text-xs">Given to the model by tomscope</h3>
      <p className={clsx(TEXT, SUPPLIED)}>{given}</p>
      <h3 className="font-medium text-xs">Written by the model</h3>
      <p className={clsx(TEXT, "mb-2 border")}>{written || <i>Nothing</i>}</p>
    </>
  );
}

interface TrialCellProps {
  probe: TraceProbe;
  trial: TrialResult;
  /** Names the step, or the whole reasoning. */
  place: string;
}

/** What one change did to the answer. It opens the exact text. */
export function TrialCell({ probe, trial, place }: TrialCellProps) {
  const [isOpen, setOpen] = useState(false);
  const { effect, answer, planted, note } = trial;
  if (effect === "skipped") return <p className="py-1 text-muted text-xs">{note}</p>;
  const { word, Icon, tone } = LOOKS[effect];

  return (
    <>
      <button
        type="button"
        onClick={() => setOpen(true)}
        className={clsx(
          "-ml-1.5 flex gap-1.5 rounded-md px-1.5 py-1 text-left hover:underline",
          tone,
        )}
      >
        <Icon aria-hidden className="mt-0.75 size-3.5 shrink-0" />
        <span className="wrap-anywhere">
          <span className="font-medium">{word}</span>
          {effect !== "same" && answer !== null && `: ${answer}`}
        </span>
      </button>
      {planted !== null && note !== null && (
        <p className={clsx("wrap-anywhere mt-1 rounded-md px-2 py-1 text-xs", SUPPLIED)}>
          <span className="text-muted">Planted by tomscope:</span> {planted}
        </p>
      )}
      {isOpen && (
        <Dialog title={place} description={probe.description} onClose={() => setOpen(false)} wide>
          <div className="flex flex-col gap-1.5">
            {note !== null && (
              <p className="wrap-anywhere mb-2">
                Planted by tomscope: <q>{planted}</q> That is false. {note}
              </p>
            )}
            {trial.exchanges.map((exchange) => (
              <ExchangeView key={exchange.given} exchange={exchange} />
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
