import type { Run, RunHeading } from "#lib/schema/run.ts";

/** The first only: in Qwen2.5-7B-Instruct-1M the second is a context length. 8x7B names no size. */
const SIZE = /(?<![\p{L}\d.])(\d{1,4}(?:\.\d{1,2})?)([BM])(?![\p{L}\d])/iu;
const LOOSE_SEPARATORS = /(?<=[-_: ])[-_:]|[-_:](?= |$)|^[-_: ]/g;

/** A model's size, where its name gives one. */
export function modelSize({ model, name }: Pick<RunHeading, "model" | "name">): Run["size"] {
  const [, amount, unit] = SIZE.exec(model ?? name) ?? [];
  if (!amount || !unit) return null;
  const parameters = Math.round(Number(amount) * (unit.toUpperCase() === "B" ? 1e9 : 1e6));
  return { parameters, series: name.replace(SIZE, "").replace(LOOSE_SEPARATORS, "").trim() };
}
