import { countCodePoints } from "#lib/text/range.ts";
import type { Place } from "./output-places.ts";

/** What a selection covers of one `OutputText`. A range's own text keeps CR and repeated spaces. */
function coveredIn(element: HTMLElement, selected: Range): Place {
  const covered = document.createRange();
  covered.selectNodeContents(element);
  const before = covered.cloneRange();
  if (element.contains(selected.startContainer)) {
    covered.setStart(selected.startContainer, selected.startOffset);
  }
  if (element.contains(selected.endContainer)) {
    covered.setEnd(selected.endContainer, selected.endOffset);
  }
  before.setEnd(covered.startContainer, covered.startOffset);

  const start = Number(element.dataset.start) + countCodePoints(before.toString());
  const end = start + countCodePoints(covered.toString());
  return { call: Number(element.dataset.call), start, end };
}

/** Where the browser's selection lies in the raw output, as far as it stays in its first call. */
export function selectedOutput(): Place | null {
  const selection = window.getSelection();
  if (!selection || selection.isCollapsed) return null;
  const selected = selection.getRangeAt(0);
  const covered = [...document.querySelectorAll<HTMLElement>("[data-call][data-start]")]
    .filter((element) => selected.intersectsNode(element))
    .map((element) => coveredIn(element, selected))
    .filter(({ start, end }) => start < end);

  const call = covered[0]?.call;
  if (call === undefined) return null;
  const inCall = covered.filter((place) => place.call === call);
  return {
    call,
    start: Math.min(...inCall.map(({ start }) => start)),
    end: Math.max(...inCall.map(({ end }) => end)),
  };
}
