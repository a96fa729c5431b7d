import { skipToken, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { OutcomeMark } from "#components/trace/header/outcome-mark.tsx";
import { VerdictReason } from "#components/trace/header/verdict-line.tsx";
import { type Palette, usePalette } from "#components/trace/palette.ts";
import { StepText, useStepMargins } from "#components/trace/reasoning/steps-view.tsx";
import { Passage } from "#components/trace/text/passage.tsx";
import { tracePath } from "#components/trace/trace-address.ts";
import { Button } from "#components/ui/button.tsx";
import { CONTROL_CLASS } from "#components/ui/field.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { ErrorState, LoadingState, PendingState } from "#components/ui/states.tsx";
import { VerdictChip } from "#components/ui/verdict.tsx";
import type { ComparedAnswer } from "#lib/schema/comparison.ts";
import { OUTCOME_TITLES, type Step } from "#lib/schema/record.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { storySentences } from "#lib/text/story-sentences.ts";
import { hasOwnNumbers } from "#lib/trace/part-names.ts";
import type { NamedRun } from "./run-names.ts";

/** A looping model can write thousands. */
const STEPS_AT_ONCE = 100;
const LINE = "flex items-baseline gap-2.5 px-3 py-1 font-serif text-[15px] leading-relaxed";
const MARGIN = "min-w-5 shrink-0 text-right font-sans text-muted text-xs tabular-nums";

function useTrace(id: string | undefined) {
  const source = useSource();
  return useQuery({ queryKey: ["trace", id], queryFn: id ? () => source.getTrace(id) : skipToken });
}

function Pane({ title, head, children }: { title: string; head?: ReactNode; children: ReactNode }) {
  return (
    <section
      aria-label={title}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
      tabIndex={0}
      className="relative overflow-y-auto pb-3 -outline-offset-2 max-lg:max-h-[70dvh] max-lg:border-t lg:not-first:border-l"
    >
      <header className="flex flex-col gap-1.5 px-4 pt-3 pb-2">
        <h3 className="wrap-anywhere font-semibold">{title}</h3>
        {head}
      </header>
      {children}
    </section>
  );
}

interface StepLineProps {
  step: Step;
  margin: string | null;
  palette: Palette;
  isChosen: boolean;
}

function reveal(line: HTMLElement | null): void {
  line?.scrollIntoView({ block: "nearest" });
}

function StepLine({ step, margin, palette, isChosen }: StepLineProps) {
  const fault = step.claims.find(({ status }) => status === "false");
  return (
    <li
      ref={isChosen ? reveal : undefined}
      aria-current={isChosen}
      className={clsx(LINE, fault && "bg-bad-soft", isChosen && "inset-ring-2 inset-ring-accent")}
    >
      <span className={MARGIN}>{margin}</span>
      <span className="min-w-0">
        <StepText step={step} margin={margin} palette={palette} />
        {fault && <span className="block font-sans text-bad text-xs">False: {fault.reason}</span>}
      </span>
    </li>
  );
}

function Reasoning({ id, palette }: { id: string; palette: Palette }) {
  const query = useTrace(id);
  const [shown, setShown] = useState(STEPS_AT_ONCE);
  const [chosen, setChosen] = useState<number | null>(null);
  const marginOf = useStepMargins(query.data?.steps ?? []);
  if (!query.data) return <PendingState what="the reasoning" queries={[query]} />;
  const { rules, steps, output } = query.data;

  function toggleStep(index: number): void {
    setShown(Math.max(shown, index + 1));
    setChosen(index === chosen ? null : index);
  }

  return (
    <>
      <p className="mx-4 mb-2 border-b pb-2 text-muted text-xs">
        <VerdictReason record={query.data} onStep={toggleStep} />
      </p>
      <ol>
        {[...rules.slice(0, shown).entries()].map(([index, rule]) => (
          <li key={index} className={LINE}>
            <span className={MARGIN}>{hasOwnNumbers(rules) ? rule.marker : `R${index + 1}`}</span>
            <Passage text={rule.text} palette={palette} />
          </li>
        ))}
        {[...steps.slice(0, shown).entries()].map(([index, step]) => (
          <StepLine
            key={index}
            step={step}
            margin={marginOf(index)}
            palette={palette}
            isChosen={index === chosen}
          />
        ))}
      </ol>
      {steps.length === 0 && (
        <p className={clsx(LINE, "px-4")}>
          <Passage text={output ?? ""} palette={palette} />
        </p>
      )}
      {shown < Math.max(steps.length, rules.length) && (
        <Button className="m-4" onClick={() => setShown(shown + STEPS_AT_ONCE)}>
          Show more
        </Button>
      )}
    </>
  );
}

interface RunPaneProps {
  name: string;
  samples: ComparedAnswer[];
  palette: Palette;
}

function RunPane({ name, samples, palette }: RunPaneProps) {
  const [chosenId, choose] = useState<string | null>(null);
  const sample = samples.find(({ id }) => id === chosenId) ?? samples[0];
  if (!sample) {
    return (
      <Pane title={name}>
        <p className="px-4 text-muted">This run was not asked this question.</p>
      </Pane>
    );
  }

  const head = (
    <>
      {samples.length > 1 && (
        <select
          aria-label={`Sample of ${name}`}
          value={sample.id}
          onChange={(event) => choose(event.target.value)}
          className={clsx(CONTROL_CLASS, "h-7")}
        >
          {samples.map(({ id, outcome }, index) => (
            <option key={id} value={id}>
              Sample {index + 1}: {OUTCOME_TITLES[outcome]}
            </option>
          ))}
        </select>
      )}
      <p className="flex flex-wrap items-center gap-x-2 font-serif text-base">
        <Passage text={sample.modelAnswer ?? ""} palette={palette} length={80} />
        <OutcomeMark outcome={sample.outcome} />
      </p>
      <p className="flex items-center justify-between gap-2">
        <VerdictChip verdict={sample.verdict} />
        <Link href={tracePath(sample.id)} className={clsx(LINK_CLASS, "py-1 text-xs")}>
          Open trace
        </Link>
      </p>
    </>
  );
  return (
    <Pane title={name} head={head}>
      <Reasoning key={sample.id} id={sample.id} palette={palette} />
    </Pane>
  );
}

interface SideBySideProps {
  runs: NamedRun[];
  question: string;
  answers: ComparedAnswer[][];
}

function Panes({ base, runs, question, answers }: SideBySideProps & { base: TraceRecord }) {
  const palette = usePalette(base);
  return (
    <>
      <header className="flex flex-wrap items-baseline gap-x-6 gap-y-1 px-4 py-3">
        <h2 className="wrap-anywhere mr-auto font-semibold font-serif text-lg">{question}</h2>
        <p className="font-serif text-base">
          <span className="mr-2 font-sans text-muted text-xs">True answer</span>
          <Passage text={base.answer ?? base.derivedAnswer ?? ""} palette={palette} length={80} />
        </p>
      </header>
      <div className="grid min-h-0 grow lg:auto-cols-[minmax(16rem,1fr)] lg:grid-flow-col lg:grid-rows-1 lg:overflow-x-auto lg:border-t">
        <Pane title="Story">
          <ol>
            {[...storySentences(base.story).entries()].map(([index, { text }]) => (
              <li key={index} className={LINE}>
                <span className={MARGIN}>{index + 1}</span>
                <Passage text={text} palette={palette} />
              </li>
            ))}
          </ol>
        </Pane>
        {runs.map(({ id, name }, index) => (
          <RunPane
            key={id}
            name={index === 0 ? `${name} (base)` : name}
            samples={answers[index] ?? []}
            palette={palette}
          />
        ))}
      </div>
    </>
  );
}

/** One question's story, and each run's reasoning about it. */
export function SideBySide(props: SideBySideProps) {
  const query = useTrace(props.answers[0]?.[0]?.id);
  return (
    <div className="flex min-h-0 min-w-0 flex-col overflow-hidden rounded-xl border bg-card">
      {query.data && <Panes {...props} base={query.data} />}
      {query.isPending && <LoadingState what="the story" />}
      {query.isLoadingError && <ErrorState error={query.error} onRetry={query.refetch} />}
    </div>
  );
}
