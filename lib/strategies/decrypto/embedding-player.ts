import { CODES, givesAway, hintsSoFar, placesOf } from "#lib/generate/decrypto/game.ts";
import { HINT_WORDS } from "#lib/generate/decrypto/words.ts";
import { mean } from "#lib/lists/sums.ts";
import type { Embedder } from "#lib/models/model.ts";
import { callOf } from "#lib/schema/call.ts";
import type { Move, Player } from "./player.ts";

/** A hint is drawn from so many of a keyword's nearest words. More is harder for both sides. */
const NEAREST = 16;

/** By hint, its similarity to each of the four keywords, or to what is known of them. */
type Similarities = number[][];

async function similarities(
  embedder: Embedder,
  words: string[],
  to: string[],
): Promise<number[][]> {
  const [rows, columns] = [await embedder.embed(words), await embedder.embed(to)];
  return rows.map((row) =>
    columns.map((column) => row.reduce((sum, value, at) => sum + value * (column[at] ?? 0), 0)),
  );
}

async function chooseHints(embedder: Embedder, { position, seed }: Move): Promise<string> {
  const { keywords, code, history } = position;
  const used = hintsSoFar(history).flat();
  const table = await similarities(embedder, HINT_WORDS, keywords);
  const allowed = HINT_WORDS.map((word, index) => ({ word, near: table[index] ?? [] })).filter(
    ({ word }) => !used.includes(word) && !keywords.some((keyword) => givesAway(word, keyword)),
  );
  const hints = placesOf(code).map((place, index) => {
    const nearest = allowed
      .filter(({ near }) => near[place] === Math.max(...near))
      .sort((a, b) => (b.near[place] ?? 0) - (a.near[place] ?? 0))
      .slice(0, NEAREST);
    return nearest[Math.floor(seed / NEAREST ** index) % nearest.length]?.word;
  });
  return `<answer>${hints.join(", ")}</answer>`;
}

/** A keyword with no earlier hint counts as an average match. */
async function againstHistory(embedder: Embedder, { position }: Move): Promise<Similarities> {
  const byKeyword: number[][] = [];
  for (const earlier of hintsSoFar(position.history)) {
    byKeyword.push((await similarities(embedder, position.hints, earlier)).map(mean));
  }
  const average = mean(byKeyword.flat().filter(Number.isFinite)) || 0;
  return position.hints.map((_, hint) => byKeyword.map((scores) => scores[hint] || average));
}

/** The code whose keywords, taken together, are nearest to the hints. */
function guess(hints: string[], table: Similarities): string {
  const scoresOf = (code: string): number[] =>
    placesOf(code).map((place, hint) => table[hint]?.[place] ?? 0);
  const code = CODES.reduce((best, next) =>
    mean(scoresOf(next)) > mean(scoresOf(best)) ? next : best,
  );
  const lines = placesOf(code).map(
    (place, at) =>
      `“${hints[at]}” to keyword ${place + 1}: cosine ${scoresOf(code)[at]?.toFixed(2)}`,
  );
  return `<think>\n${lines.join("\n")}\n</think>\n<answer>${code}</answer>`;
}

/** Its outputs are written by this code from the model's vectors, and its name says so. */
export function embeddingPlayer(embedder: Embedder): Player {
  async function write(move: Move): Promise<string> {
    const { hints, keywords } = move.position;
    if (move.task === "hints") return chooseHints(embedder, move);
    if (move.task === "intercept") return guess(hints, await againstHistory(embedder, move));
    return guess(hints, await similarities(embedder, hints, keywords));
  }
  return {
    facts: embedder.facts,
    about: { model: `Embedding baseline (${embedder.facts.model})`, strategy: "direct" },
    takesTests: false,
    move: async (move) => ({ ...callOf(await write(move)), seed: move.seed }),
  };
}
