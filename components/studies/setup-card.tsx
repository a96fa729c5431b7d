import type { ReactNode } from "react";
import { Link, withParams } from "#components/providers/navigation.tsx";
import { Card } from "#components/ui/card.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { LABEL_TITLES } from "#lib/schema/label.ts";
import type { StudyDetail, Unratable } from "#lib/schema/study/study.ts";
import { countOf } from "#lib/text/wording.ts";
import { nameOfFacet, SAMPLINGS } from "./sample-text.ts";
import { StrataTable } from "./strata-table.tsx";

const LEFT_OUT: Record<Unratable, string> = {
  control: "control questions",
  "no-reasoning": "traces with no reasoning asked for",
};

function Term({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-muted">{name}</dt>
      <dd className="wrap-anywhere min-w-0">{children}</dd>
    </>
  );
}

export function SetupCard({ study }: { study: StudyDetail }) {
  const { filter, leaveOut, sampling, strata, seed, traces, tags, practice, instructions } = study;
  const groups = strata.map((key) => nameOfFacet(key).toLowerCase()).join(" and ");
  return (
    <Card title="Set-up">
      <div className="flex flex-col gap-4 px-4 pb-4">
        <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5">
          <Term name="Drawn from">
            <Link href={withParams("/traces", new URLSearchParams(filter))} className={LINK_CLASS}>
              {filter === "" ? "All traces" : "These traces"}
            </Link>
            {leaveOut.length > 0 &&
              `, without ${leaveOut.map((kind) => LEFT_OUT[kind]).join(" or ")}`}
          </Term>
          <Term name="Sample">
            {SAMPLINGS[sampling].title}
            {groups && ` by ${groups}`}, seed {seed}
          </Term>
          {traces.doubtful > 0 && (
            <Term name="Doubtful">{countOf(traces.doubtful, "trace")}, kept out of rates</Term>
          )}
          <Term name="Belief lanes">{study.lanes ? "Shown, with the true answer" : "Hidden"}</Term>
          {tags.length > 0 && <Term name="Tags">{tags.join(", ")}</Term>}
          {practice.length > 0 && (
            <Term name="Practice">
              <ul className="flex flex-wrap gap-x-3">
                {practice.map(({ trace, label }) => (
                  <li key={trace}>
                    <Link href={`/traces/${encodeURIComponent(trace)}`} className={LINK_CLASS}>
                      {LABEL_TITLES[label]}
                    </Link>
                  </li>
                ))}
              </ul>
            </Term>
          )}
          {instructions && (
            <Term name="Instructions">
              <p className="whitespace-pre-wrap font-serif">{instructions}</p>
            </Term>
          )}
        </dl>
        <StrataTable strata={study.drawn} />
      </div>
    </Card>
  );
}
