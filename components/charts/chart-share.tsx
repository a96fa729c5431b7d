import { useEffect, useRef } from "react";
import { useNavigation } from "#components/providers/navigation.tsx";
import { CHART_PARAM } from "#components/share/current-view.tsx";
import { ShareButton } from "#components/share/share-button.tsx";

const READER_EVENTS = ["wheel", "pointerdown", "keydown"];

/**
 * Holds a card in view until the reader does anything, since the charts above it take their
 * height only as their figures arrive. Returns a function that lets go.
 */
function holdInView(card: HTMLElement): () => void {
  const observer = new ResizeObserver(() => {
    card.scrollIntoView({ block: "center" });
    // Centring a card that is taller than its room would hide its title and its axes.
    card.firstElementChild?.scrollIntoView({ block: "nearest" });
  });
  for (let box: Element | null = card; box; box = box.parentElement) observer.observe(box);

  function letGo(): void {
    observer.disconnect();
    for (const event of READER_EVENTS) window.removeEventListener(event, letGo, true);
  }
  for (const event of READER_EVENTS) window.addEventListener(event, letGo, true);
  return letGo;
}

/** A chart's Share button. Where the address names the chart, its card is marked and in view. */
export function ChartShare({ title }: { title: string }) {
  const chart = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  const isChosen = useNavigation().params.get(CHART_PARAM) === chart;
  const anchor = useRef<HTMLSpanElement>(null);

  useEffect(() => {
    const card = anchor.current?.closest("section");
    card?.toggleAttribute("data-chosen-chart", isChosen);
    if (card && isChosen) return holdInView(card);
  }, [isChosen]);

  return (
    <span ref={anchor} className="flex">
      <ShareButton look="icon" chart={chart} label={`Share ${title}`} />
    </span>
  );
}
