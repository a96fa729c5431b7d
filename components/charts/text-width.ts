/** The size of the text in charts, in pixels. */
export const FONT_SIZE = 12;
export const FONT_FAMILY = '"Inter Variable", Inter, Helvetica, Arial, sans-serif';

/** Far more than any chart has room for. */
const LONGEST_LABEL = 200;

let ruler: CanvasRenderingContext2D | null = null;

/** SVG neither wraps nor shortens text, so charts measure it. */
export function textWidth(text: string): number {
  ruler ??= document.createElement("canvas").getContext("2d");
  if (!ruler) return text.length * FONT_SIZE;
  ruler.font = `${FONT_SIZE}px ${FONT_FAMILY}`;
  return Math.ceil(ruler.measureText(text).width);
}

/** Shortens in the middle, since the names of runs often differ only at their ends. */
export function fitText(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  const characters = [...text];
  for (let kept = Math.min(characters.length, LONGEST_LABEL) >> 1; kept > 0; kept--) {
    const shortened = [...characters.slice(0, kept), "…", ...characters.slice(-kept)].join("");
    if (textWidth(shortened) <= width) return shortened;
  }
  return "…";
}

/** A text that is too wide breaks at the space nearest its middle, but never before a "·". */
export function fitTwoLines(text: string, width: number): string[] {
  if (textWidth(text) <= width) return [text];
  const offCentre = (index: number) => Math.abs(index - text.length / 2);
  const spaces = [...text.matchAll(/ (?!·)/g)].map(({ index }) => index);
  const [cut] = spaces.toSorted((a, b) => offCentre(a) - offCentre(b));
  const lines = cut === undefined ? [text] : [text.slice(0, cut + 1), text.slice(cut + 1)];
  return lines.map((line) => fitText(line, width));
}

export function wrapText(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
