import { Link } from "#components/providers/navigation.tsx";
import type { FacetChoice } from "#components/runs/addresses.ts";
import { Notice } from "#components/ui/notice.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { sumBy } from "#lib/lists/sums.ts";
import type { GivenCounts } from "#lib/schema/checks.ts";
import { countOf } from "#lib/text/wording.ts";

interface GivenNoticeProps {
  counts: GivenCounts[];
  noun: string;
  hrefOf: (facets: FacetChoice) => string;
}

/** Figures that rest on events which were not parsed must say so. */
export function GivenNotice({ counts, noun, hrefOf }: GivenNoticeProps) {
  const total = (origin: keyof GivenCounts): number => sumBy(counts, (one) => one[origin]);
  const [proposed, disputed, edited] = [total("model"), total("disputed"), total("edited")];
  if (proposed + edited === 0) return null;
  const link = (value: string, text: string) => (
    <Link href={hrefOf({ events: [value] })} className={LINK_CLASS}>
      {text}
    </Link>
  );
  return (
    <Notice>
      {proposed > 0 && (
        <>
          The checks of {link("model", countOf(proposed, noun))} rest on events that a model
          proposed and nobody has corrected.{" "}
        </>
      )}
      {disputed > 0 && (
        <>Start with the {link("disputed", `${countOf(disputed, noun)} at odds with gold`)}. </>
      )}
      {edited > 0 && (
        <>The events of {link("edited", countOf(edited, noun))} were edited by a person.</>
      )}
    </Notice>
  );
}
