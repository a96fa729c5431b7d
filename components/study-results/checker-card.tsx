import clsx from "clsx";
import { Link } from "#components/providers/navigation.tsx";
import { Card } from "#components/ui/card.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import {
  type CheckerAgreement,
  ERROR_MATCH_TITLES,
  ErrorMatch,
} from "#lib/schema/study/study-results.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import type { Opener } from "./addresses.ts";
import { ConfusionMatrix } from "./confusion-matrix.tsx";
import { CAPTION, CoefficientHeadline, Headlines, RateHeadline } from "./figures.tsx";

const TITLE = "The checker against people";

interface CheckerProps {
  checker: CheckerAgreement;
  open: Opener;
}

function FirstErrors({ checker, open }: CheckerProps) {
  if (checker.sameFirstError.n === 0) return null;
  return (
    <div className="mt-3 px-4 text-[13px]">
      <h3 className="text-muted text-xs">Where people marked a first error, the checker found</h3>
      <ul className="mt-1 flex flex-wrap gap-x-5 gap-y-1">
        {ErrorMatch.options
          .filter((match) => checker.firstError[match] > 0)
          .map((match) => (
            <li key={match}>
              <Link href={open({ firstError: match })} className={LINK_CLASS}>
                {ERROR_MATCH_TITLES[match]}: {formatCount(checker.firstError[match])}
              </Link>
            </li>
          ))}
      </ul>
    </div>
  );
}

function UnsettledNotice({ checker: { unsettled }, open }: CheckerProps) {
  if (unsettled === 0) return null;
  return (
    <div className="px-4 pb-3">
      <Notice>
        Figures on final labels leave out{" "}
        <Link href={open({ standing: "unsettled" })} className={LINK_CLASS}>
          {countOf(unsettled, "unsettled trace")}
        </Link>
        . Those are the hard ones, so the checker may look better than it is until they have
        rulings.
      </Notice>
    </div>
  );
}

export function CheckerCard({ checker, open }: CheckerProps) {
  const { judged, agreed, kappa, withEachLabel, sameFirstError } = checker;
  if (judged.n === 0) {
    return (
      <Card title={TITLE}>
        <p className="px-4 pb-4 text-muted">This appears once a trace has a final label.</p>
      </Card>
    );
  }
  const differing = agreed.n - agreed.hits;
  const aside = differing > 0 && (
    <Link href={open({ checker: "differs" })} className={clsx(LINK_CLASS, "text-ink")}>
      Read {countOf(differing, "disagreement")}
    </Link>
  );
  const kappaHref = open({ checker: differing > 0 ? "differs" : "agrees" });
  return (
    <Card title={TITLE} aside={aside}>
      <Headlines>
        {kappa.n > 0 && (
          <CoefficientHeadline title="Cohen's kappa" coefficient={kappa} href={kappaHref} />
        )}
        <RateHeadline
          title="Same as final label"
          rate={agreed}
          href={open({ checker: "agrees" })}
        />
        <RateHeadline title="Same as each person" rate={withEachLabel} href={open({})} />
        <RateHeadline
          title="Same first error"
          rate={sameFirstError}
          href={open({ firstError: "same" })}
        />
      </Headlines>
      <UnsettledNotice checker={checker} open={open} />
      <ConfusionMatrix
        rowsAre="Checker"
        columnsAre="Final label"
        confusion={checker.confusion}
        hrefOf={({ row, column }) => open({ verdict: row, final: column })}
      />
      <FirstErrors checker={checker} open={open} />
      <p className={clsx(CAPTION, "mt-auto")}>
        The checker judged {formatCount(judged.hits)} of {countOf(judged.n, "trace")} with a final
        label. Kappa is on those, without weights. “Same as each person” counts every label, on
        unsettled traces too.
      </p>
    </Card>
  );
}
