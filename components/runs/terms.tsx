import type { ReactNode } from "react";
import { VERDICT_MEANINGS, VerdictSwatch } from "#components/ui/verdict.tsx";
import { VERDICT_TITLES } from "#lib/schema/record.ts";
import { describeShortcut, type Scope, shortcutTitle } from "./check-rates.ts";
import { BELIEF_VERDICTS } from "./table/run-bars.ts";

function Term({ name, children }: { name: ReactNode; children: ReactNode }) {
  return (
    <div>
      <dt className="flex items-center gap-1.5 font-semibold text-ink">{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function CheckerTerms({ hard }: { hard: Scope }) {
  const description = hard.fails && describeShortcut(hard.fails);
  return (
    <>
      <Term name="Genuine, and judged">
        The checker holds each trace against its story. Judged is the share that it could read;
        genuine is a share of those. People's labels are kept apart.
      </Term>
      <Term name="Where a shortcut fails">
        A shortcut is a cheap rule that tracks no belief. Where it is wrong, following it cannot
        earn a right answer.{" "}
        {hard.fails && description && `${shortcutTitle(hard.fails)}: ${description}`}
      </Term>
      {BELIEF_VERDICTS.map((verdict) => (
        <Term
          key={verdict}
          name={
            <>
              <VerdictSwatch verdict={verdict} /> {VERDICT_TITLES[verdict]}
            </>
          }
        >
          {VERDICT_MEANINGS[verdict]}
        </Term>
      ))}
    </>
  );
}

/** What the table's words mean. `hard` is `null` where the checker judged nothing. */
export function Terms({ hard }: { hard: Scope | null }) {
  return (
    <dl className="grid gap-x-8 gap-y-2.5 px-4 py-1 text-muted text-xs sm:grid-cols-2 xl:grid-cols-4">
      <Term name="Trace">
        One output of a model for one question. A run holds a model's traces on a dataset.
      </Term>
      <Term name="The range and n under a figure">
        Its 95% interval, where the figure for more stories like these probably lies, and the traces
        that it rests on. Questions on one story, or on its variants, count as a cluster.
      </Term>
      {hard && <CheckerTerms hard={hard} />}
    </dl>
  );
}
