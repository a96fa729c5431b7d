import clsx from "clsx";
import { Check, LoaderCircle } from "lucide-react";
import { SelectField } from "#components/ui/field.tsx";
import { describePresence, isStored, type Published } from "#lib/schema/files/published.ts";
import { isFetching } from "./use-published.ts";

const GROUPS: { kind: Published["kind"]; title: string }[] = [
  { kind: "runs", title: "Model runs" },
  { kind: "benchmark", title: "Benchmarks" },
];

interface PublishedListProps {
  entries: Published[];
  current: Published;
  onChoose: (id: string) => void;
}

function stateOf(entry: Published): string {
  return isFetching(entry) ? "on its way" : describePresence(entry);
}

function State({ entry }: { entry: Published }) {
  const icon = { role: "img", "aria-label": stateOf(entry), size: 14 };
  if (isFetching(entry)) {
    return <LoaderCircle {...icon} className="shrink-0 text-muted motion-safe:animate-spin" />;
  }
  if (isStored(entry)) return <Check {...icon} className="shrink-0 text-good" />;
  return <span className="shrink-0 text-muted text-xs">{stateOf(entry)}</span>;
}

function Sidebar({ entries, current, onChoose }: PublishedListProps) {
  return (
    <nav aria-label="Published data" className="flex flex-col gap-3 max-sm:hidden">
      {GROUPS.map(({ kind, title }) => (
        <div key={kind} className="flex flex-col">
          <h3 className="mb-1 px-2 font-semibold text-muted text-xs uppercase tracking-wider">
            {title}
          </h3>
          {entries
            .filter((entry) => entry.kind === kind)
            .map((entry) => (
              <button
                key={entry.id}
                type="button"
                aria-current={entry === current ? "true" : undefined}
                onClick={() => onChoose(entry.id)}
                className={clsx(
                  "flex items-center justify-between gap-2 rounded-md px-2 py-1 text-left text-[13px]",
                  entry === current ? "bg-accent-soft font-medium" : "hover:bg-sunken",
                )}
              >
                {entry.title} <State entry={entry} />
              </button>
            ))}
        </div>
      ))}
    </nav>
  );
}

function Menu({ entries, current, onChoose }: PublishedListProps) {
  return (
    <SelectField
      label="What to get"
      className="sm:hidden"
      value={current.id}
      onChange={(event) => onChoose(event.target.value)}
    >
      {GROUPS.map(({ kind, title }) => (
        <optgroup key={kind} label={title}>
          {entries
            .filter((entry) => entry.kind === kind)
            .map((entry) => (
              <option key={entry.id} value={entry.id}>
                {[entry.title, stateOf(entry)].filter(Boolean).join(" · ")}
              </option>
            ))}
        </optgroup>
      ))}
    </SelectField>
  );
}

/** A list beside the entry, or on a phone, a menu above it. */
export function PublishedList(props: PublishedListProps) {
  return (
    <>
      <Sidebar {...props} />
      <Menu {...props} />
    </>
  );
}
