import clsx from "clsx";
import { useParam } from "#components/providers/navigation.tsx";
import { OutcomeMark } from "#components/trace/header/outcome-mark.tsx";
import { Card } from "#components/ui/card.tsx";
import { CONTROL_CLASS } from "#components/ui/field.tsx";
import { EmptyState } from "#components/ui/states.tsx";
import type { ComparedAnswer, Comparison } from "#lib/schema/comparison.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import type { NamedRun } from "./run-names.ts";
import { SideBySide } from "./side-by-side.tsx";

type Flip = Comparison["flips"][number];

interface Direction {
  value: string;
  title: string;
  admits: (flip: Flip) => boolean;
}

const EITHER: Direction = { value: "", title: "Either way", admits: () => true };

function countRight(samples: ComparedAnswer[]): number {
  return samples.filter(({ outcome }) => outcome === "right").length;
}

/** Above 0 where more of a run's samples are right than of the base's, in proportion. */
function changeIn(base: ComparedAnswer[], other: ComparedAnswer[]): number {
  const graded = (samples: ComparedAnswer[]) =>
    samples.filter(({ outcome }) => outcome !== "ungraded").length;
  return countRight(other) * graded(base) - countRight(base) * graded(other);
}

function directionsFor(runs: NamedRun[]): Direction[] {
  return runs.slice(1).flatMap(({ id, name }, index) => {
    const change = ({ answers }: Flip) => changeIn(answers[0] ?? [], answers[index + 1] ?? []);
    return [
      { value: `gained:${id}`, title: `Gained by ${name}`, admits: (flip) => change(flip) > 0 },
      { value: `lost:${id}`, title: `Lost by ${name}`, admits: (flip) => change(flip) < 0 },
    ];
  });
}

/** A flip is known by the base's first trace of it. */
function idOf(flip: Flip): string {
  return flip.answers[0]?.[0]?.id ?? "";
}

function Samples({ samples }: { samples: ComparedAnswer[] }) {
  const [first] = samples;
  if (!first) return <span className="text-muted">not asked</span>;
  if (samples.length > 1) {
    return <span>{`${countRight(samples)} of ${samples.length} right`}</span>;
  }
  return (
    <span className="flex min-w-0 items-center gap-1">
      <OutcomeMark outcome={first.outcome} compact />
      <span className="max-w-32 truncate">{first.modelAnswer ?? "no answer"}</span>
    </span>
  );
}

interface FlipButtonProps {
  flip: Flip;
  runs: NamedRun[];
  isOpen: boolean;
  onOpen: () => void;
}

function FlipButton({ flip, runs, isOpen, onOpen }: FlipButtonProps) {
  return (
    <button
      type="button"
      aria-current={isOpen}
      onClick={onOpen}
      className={clsx(
        "flex w-full flex-col gap-1 border-t px-4 py-2 text-left -outline-offset-2",
        isOpen ? "bg-accent-soft shadow-[inset_3px_0_var(--color-accent)]" : "hover:bg-sunken",
      )}
    >
      <span className="wrap-anywhere line-clamp-3 font-serif text-[15px] leading-5">
        {flip.question}
      </span>
      <span className="flex flex-wrap gap-x-3 text-xs">
        {runs.map(({ id }, index) => (
          <Samples key={id} samples={flip.answers[index] ?? []} />
        ))}
      </span>
    </button>
  );
}

/** The questions on which a run and the base part, one of them open. */
export function Flips({ runs, comparison }: { runs: NamedRun[]; comparison: Comparison }) {
  const [chosenDirection, chooseDirection] = useParam("flips");
  const [openId, open] = useParam("item");
  if (comparison.flipCount === 0) {
    const isShared = comparison.pairs.some(({ accuracy }) => accuracy.n > 0);
    return (
      <EmptyState title={isShared ? "No question flipped" : "No graded question in common"}>
        {isShared
          ? "These runs are right on exactly the same questions."
          : "Choose runs that were asked the same questions about the same stories."}
      </EmptyState>
    );
  }

  const directions = [EITHER, ...directionsFor(runs)];
  const direction = directions.find(({ value }) => value === chosenDirection) ?? EITHER;
  const flips = comparison.flips.filter(direction.admits);
  const current = flips.find((flip) => idOf(flip) === openId) ?? flips[0];

  return (
    <div className="grid gap-3.5 lg:h-[calc(100dvh-5rem)] lg:grid-cols-[20rem_minmax(0,1fr)] lg:grid-rows-1">
      <Card title="Flipped questions" aside={formatCount(flips.length)}>
        <select
          aria-label="Direction"
          value={direction.value}
          onChange={(event) => chooseDirection(event.target.value || null)}
          className={clsx(CONTROL_CLASS, "mx-4 mb-3 h-8 shrink-0 truncate")}
        >
          {directions.map(({ value, title }) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </select>
        <ul className="relative min-h-0 overflow-y-auto rounded-b-xl max-lg:max-h-72">
          {flips.map((flip) => (
            <li key={idOf(flip)}>
              <FlipButton
                flip={flip}
                runs={runs}
                isOpen={flip === current}
                onOpen={() => open(idOf(flip))}
              />
            </li>
          ))}
        </ul>
        {comparison.flips.length < comparison.flipCount && (
          <p className="border-t px-4 py-2 text-muted text-xs">
            From the first {formatCount(comparison.flips.length)} of{" "}
            {countOf(comparison.flipCount, "flipped question")}.
          </p>
        )}
      </Card>
      {current ? (
        <SideBySide key={idOf(current)} runs={runs} {...current} />
      ) : (
        <EmptyState title="None flipped that way">Choose another direction.</EmptyState>
      )}
    </div>
  );
}
