import { fitText, textWidth } from "./text-width.ts";

const LINE_HEIGHT = 20;
const GUTTER = 14;
const PADDING = 4;

export interface RowLayout {
  /** Where the marks begin. */
  left: number;
  labelWidth: number;
  /** Room above a row's marks, which its name takes in a narrow chart. */
  indent: number;
  /** The height of a row's marks. */
  height: number;
  step: number;
}

/** For charts with a named row each: names go beside the marks if that leaves them `needed`. */
export function layOutRows(
  labels: string[],
  width: number,
  needed: number,
  height: number,
): RowLayout {
  const longest = Math.max(0, ...labels.map(textWidth));
  const labelWidth = Math.min(longest, width * 0.45);
  const left = PADDING + labelWidth + GUTTER;
  if (width - left >= needed) return { left, labelWidth, indent: 0, height, step: height };
  const step = height + LINE_HEIGHT;
  return { left: 0, labelWidth: width - PADDING, indent: LINE_HEIGHT, height, step };
}

export function RowLabel({ text, rows }: { text: string; rows: RowLayout }) {
  return (
    <text x={PADDING} y={rows.indent > 0 ? rows.indent / 2 + 2 : rows.height / 2} dy="0.35em">
      {fitText(text, rows.labelWidth)}
    </text>
  );
}
