/** The first `length` UTF-16 units of a text, less one where that would halve a character. */
export function startOf(text: string, length: number): string {
  const halvesPair = (text.codePointAt(length - 1) ?? 0) > 0xffff;
  return text.slice(0, halvesPair ? length - 1 : length);
}

/** Pieces of at most `length` that join up to the text, cut after a line where there is one. */
export function cutIntoPieces(text: string, length: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > length) {
    const longest = startOf(text.slice(start, start + length + 1), length);
    const afterLine = longest.lastIndexOf("\n") + 1;
    const piece = afterLine > 0 ? longest.slice(0, afterLine) : longest;
    pieces.push(piece);
    start += piece.length;
  }
  return [...pieces, text.slice(start)];
}
