import { fitText, fitTwoLines, textWidth } from "./text-width.ts";

const LINE_HEIGHT = 20;
/** Between the two lines of a long name. */
const WRAPPED_LINE_HEIGHT = 13;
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
  const isAbove = rows.indent > 0;
  const canWrap = !isAbove && rows.height >= 2 * WRAPPED_LINE_HEIGHT;
  const lines = canWrap ? fitTwoLines(text, rows.labelWidth) : [fitText(text, rows.labelWidth)];
  const middle = isAbove ? rows.indent / 2 + 2 : rows.height / 2;
  const top = middle - ((lines.length - 1) * WRAPPED_LINE_HEIGHT) / 2;
  return (
    <text>
      {lines.map((line, index) => (
        <tspan key={line} x={PADDING} y={top + index * WRAPPED_LINE_HEIGHT} dy="0.35em">
          {line}
        </tspan>
      ))}
    </text>
  );
}
