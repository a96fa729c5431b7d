import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { Palette } from "../palette.ts";
import { Passage } from "../text/passage.tsx";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

interface DrawerProps {
  title: string;
  hint: string;
  isOpenAtFirst?: boolean;
  children: ReactNode;
}

export function Drawer({ title, hint, isOpenAtFirst, children }: DrawerProps) {
  return (
    <details open={isOpenAtFirst} className="group shrink-0 border-t">
      <summary className="flex h-9 list-none items-center gap-1.5 px-3 text-muted text-xs -outline-offset-2 hover:text-ink">
        <ChevronRight aria-hidden className="size-3.5 shrink-0 group-open:rotate-90" />
        <span className="shrink-0 font-semibold uppercase tracking-wider">{title}</span>
        <span className="ml-auto truncate pr-1 pl-3">{hint}</span>
      </summary>
      <section
        aria-label={title}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
        tabIndex={0}
        className="max-h-[30dvh] overflow-y-auto px-4 pb-3 -outline-offset-2"
      >
        {children}
      </section>
    </details>
  );
}

export function Choices({ choices, palette }: { choices: string[]; palette: Palette }) {
  return (
    <Drawer title="Choices" hint={`${choices.length} offered`}>
      <ol className="flex flex-wrap gap-x-4 gap-y-1.5">
        {[...choices.entries()].map(([index, choice]) => (
          <li key={index}>
            <span className="mr-1.5 text-muted text-xs">{LETTERS[index] ?? index + 1}</span>
            <Passage text={choice} palette={palette} />
          </li>
        ))}
      </ol>
    </Drawer>
  );
}

export function Details({ record, palette }: { record: CheckedRecord; palette: Palette }) {
  const known = { model: record.model, strategy: record.strategy, id: record.sourceId };
  const details = [
    ...Object.entries(known).filter(([, value]) => value !== null),
    ...Object.entries(record.metadata),
  ];
  if (details.length === 0) return null;

  return (
    <Drawer title="Details" hint={details.map(([name]) => name).join(", ")}>
      <dl className="grid grid-cols-[fit-content(40%)_1fr] gap-x-4 gap-y-1.5 text-[0.8125rem]">
        {[...details.entries()].map(([index, [name, value]]) => (
          <div key={index} className="contents">
            <dt className="wrap-anywhere text-muted">{name}</dt>
            <dd>
              <Passage
                text={typeof value === "string" ? value : String(JSON.stringify(value))}
                palette={palette}
                length={200}
              />
            </dd>
          </div>
        ))}
      </dl>
    </Drawer>
  );
}
