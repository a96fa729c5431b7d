import { useEffect, useRef } from "react";
import { useNavigation, withParams } from "#components/providers/navigation.tsx";
import { CHART_PARAM } from "#components/share/current-view.tsx";
import { ShareButton } from "#components/share/share-button.tsx";

function nameInAddress(title: string): string {
  return title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
}

/** This page, with one of its charts in view. */
export function useChartHref(title: string): string {
  const { pathname, params } = useNavigation();
  const chosen = new URLSearchParams(params);
  chosen.set(CHART_PARAM, nameInAddress(title));
  return withParams(pathname, chosen);
}

/** A chart's Share button. Where the address names the chart, its card is marked and in view. */
export function ChartShare({ title }: { title: string }) {
  const chart = nameInAddress(title);
  const isChosen = useNavigation().params.get(CHART_PARAM) === chart;
  const anchor = useRef<HTMLSpanElement>(null);

  useEffect(() => {
    const card = anchor.current?.closest("section");
    card?.toggleAttribute("data-chosen-chart", isChosen);
    if (!isChosen) return;
    // The charts above it take their height only once they have been measured.
    const frame = requestAnimationFrame(() => {
      const isTall = (card?.offsetHeight ?? 0) > window.innerHeight;
      card?.scrollIntoView({ block: isTall ? "start" : "center" });
    });
    return () => cancelAnimationFrame(frame);
  }, [isChosen]);

  return (
    <span ref={anchor} className="flex">
      <ShareButton look="icon" chart={chart} label={`Share ${title}`} />
    </span>
  );
}
