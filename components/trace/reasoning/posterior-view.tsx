import clsx from "clsx";
import { formatPercent } from "#components/charts/rate-text.ts";
import type { Posterior } from "#lib/schema/record.ts";
import { PaneList } from "../list/pane-list.tsx";
import { PartRow, type Selection } from "../list/part-row.tsx";
import { colourAt, colourOf, NO_COLOURS, type Palette } from "../palette.ts";
import { Passage } from "../text/passage.tsx";
import { sentencesOf } from "../use-reading.ts";

/** A narrower part of a bar has no room for its figure. */
const LABELLED_SHARE = 0.16;

export interface PosteriorViewProps {
  story: string;
  posterior: Posterior;
  palette: Palette;
  /** That of the story's sentences, which these rows are. */
  selection?: Selection;
}

const letterAt = (index: number): string => String.fromCharCode(65 + index);

export function PosteriorView({ story, posterior, palette, selection }: PosteriorViewProps) {
  const { people, candidates, sentences } = posterior;
  if (candidates.length === 0) {
    return (
      <p className="px-4 pb-4 text-muted">
        The model proposed no candidate. Raw shows what it wrote.
      </p>
    );
  }
  const own = candidates.map((candidate) => colourOf(palette, candidate));
  const isOfPlaces = own.every(Boolean) && new Set(own).size === own.length;
  // Other candidates take colours that the story has not used.
  const colours = own.map((colour, at) =>
    isOfPlaces ? colour : colourAt(palette.colours.size + at),
  );
  const texts = sentencesOf(story);

  const header = (
    <div className="sticky top-0 z-10 border-b bg-card px-4 pb-2">
      <p className="text-muted text-xs">
        The chance of each candidate after each sentence, from the model's likelihoods
      </p>
      <ul className="mt-1.5 flex max-h-28 flex-wrap gap-x-4 gap-y-1 font-serif text-base">
        {[...candidates.entries()].map(([at, candidate]) => (
          <li key={at} className="min-w-0">
            <span style={colours[at]} className="mention mr-1.5 font-sans text-xs">
              {letterAt(at)}
            </span>
            <Passage text={candidate} palette={NO_COLOURS} length={120} />
          </li>
        ))}
      </ul>
    </div>
  );

  return (
    <PaneList
      label="Posterior"
      part="sentence"
      rows={sentences}
      selection={selection}
      header={header}
      renderRow={({ perceived, shares }, index) => (
        <PartRow
          name={`After sentence ${index + 1}`}
          index={index}
          marker={index + 1}
          selection={selection}
          className="mx-1 gap-2.5 py-1.5 pr-3"
        >
          <div className="min-w-0 grow">
            <p className="flex items-baseline justify-between gap-3 text-sm">
              <span className="truncate">{texts[index]?.text}</span>
              {people.length > 0 && (
                <span className="shrink-0 font-sans text-muted text-xs tabular-nums">
                  perceived: {formatPercent(perceived)}
                </span>
              )}
            </p>
            <div
              role="img"
              aria-label={shares
                .map((share, at) => `${candidates[at]}: ${formatPercent(share)}`)
                .join(", ")}
              className="mt-1 flex h-5 gap-px overflow-hidden rounded font-sans text-xs tabular-nums"
            >
              {[...shares.entries()].map(([at, share]) => (
                <div
                  key={at}
                  title={`${candidates[at]}: ${formatPercent(share)}`}
                  style={{ ...colours[at], flex: `${share} 0 0` }}
                  className={clsx(
                    "mention grid min-w-0 place-items-center overflow-hidden whitespace-nowrap rounded-none! p-0!",
                    share === Math.max(...shares) && "font-semibold",
                  )}
                >
                  {share >= LABELLED_SHARE && `${letterAt(at)} ${formatPercent(share)}`}
                </div>
              ))}
            </div>
          </div>
        </PartRow>
      )}
    />
  );
}
