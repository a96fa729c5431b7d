import { z } from "zod";
import { CODES, HINT_COUNT, KEYWORD_COUNT, type PastTurn } from "#lib/generate/decrypto/game.ts";
import { moveItem, moveMetadata, type Position } from "#lib/generate/decrypto/moves.ts";
import { callOf } from "#lib/schema/call.ts";
import type { DecryptoTask } from "#lib/schema/decrypto.ts";
import type { FileRow, OpenedFile } from "../format.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { hasColumns } from "./common/adapted-table.ts";
import { expandRecords } from "./common/rows.ts";
import { shapedRecords, Text } from "./common/shapes.ts";
import { datasetOf, TERMS } from "./terms.ts";

const Guess = z.array(z.union([z.number(), z.string()])).transform((digits) => digits.join("-"));
const Turn = z.object({
  keywords: z.array(Text).length(KEYWORD_COUNT),
  code: z
    .union([z.string(), z.number()])
    .transform((code) => String(code).match(/\d/g)?.join("-") ?? "")
    .refine((code) => CODES.includes(code), "is not three different digits from 1 to 4"),
  hints: z.array(Text).length(HINT_COUNT),
  guess_bob: Guess,
  guess_eve: Guess,
});
const Game = z.object({
  summarized_history: z.array(Turn),
  combined_history: z
    .array(z.object({ role: z.string(), content: z.string().catch("") }))
    .default([]),
});
type Game = z.infer<typeof Game>;

const RUN = "Recorded games";
const INTERCEPTOR = "[INTERCEPTOR] ";
const WHY_MORE =
  "each game's turns were decoded and intercepted. Positions are in tomscope's words, not the players' prompts";

/** The interceptor's own words, if the chat holds exactly one reply for each turn. */
function interceptorsReplies({
  combined_history: chat,
  summarized_history: turns,
}: Game): string[] {
  const replies = chat
    .filter(({ role, content }) => role === "assistant" && content.startsWith(INTERCEPTOR))
    .map(({ content }) => content.slice(INTERCEPTOR.length));
  return replies.length === turns.length ? replies : [];
}

function moveRow(task: DecryptoTask, game: number, position: Position, output: string): FileRow {
  const { keywords, hints, code } = position;
  // With these, other players can be given the same game.
  const metadata = {
    ...moveMetadata(task, game, position),
    ...(task === "decode" && { keywords, hints }),
  };
  const about = { model: null, strategy: null, sourceId: null, runName: RUN };
  const calls = [callOf(output)];
  return { ...moveItem(task, position, code), ...about, calls, metadata, itemMetadata: metadata };
}

function gameRows(game: Game, number: number): FileRow[] {
  const replies = interceptorsReplies(game);
  const history: PastTurn[] = [];
  return game.summarized_history.flatMap((turn, index) => {
    const { keywords, code, hints, guess_bob: decoded, guess_eve: intercepted } = turn;
    const position = { keywords, code, hints, history: [...history] };
    history.push({ code, hints, decoded, intercepted });
    return [
      moveRow("decode", number, position, decoded),
      moveRow("intercept", number, position, replies[index] ?? intercepted),
    ];
  });
}

/** Games as the Decrypto benchmark logs them. Its `episode` repeats, so games go by their place. */
export async function openDecrypto(source: Source): Promise<OpenedFile | null> {
  if (!(await hasColumns(source, "summarized_history"))) return null;

  const notices = new Notices();

  async function* readGames(): AsyncGenerator<FileRow[]> {
    let number = 0;
    for await (const { value: game, place } of shapedRecords(source, Game, notices)) {
      number += 1;
      if (game.combined_history.length > 0 && interceptorsReplies(game).length === 0) {
        notices.count(
          place,
          "The interceptor's replies do not match the turns, so only its guesses are kept",
        );
      }
      yield gameRows(game, number);
    }
  }

  const dataset = datasetOf("Decrypto", source.stem, TERMS.decrypto);
  const rows = expandRecords(readGames(), WHY_MORE, notices);
  return { format: "decrypto", dataset, rows, notices: notices.list };
}
