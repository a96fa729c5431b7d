import {
  type Deal,
  givesAway,
  HINT_COUNT,
  isOver,
  type PastTurn,
} from "#lib/generate/decrypto/game.ts";
import { moveItem, moveMetadata, type Position } from "#lib/generate/decrypto/moves.ts";
import type { Call } from "#lib/schema/call.ts";
import { ALLOWED_COLUMN, type DecryptoTask, REVEALED_COLUMN } from "#lib/schema/decrypto.ts";
import type { Row } from "#lib/schema/row.ts";
import { numberedWords } from "#lib/trace/answer/list-answer.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { textBetween } from "../prompts/tagged-reply.ts";
import { sampleSeed } from "../sample-seed.ts";
import type { Player } from "./player.ts";

const LONGEST_HINT = 40;

export interface Match {
  /** `null` where the deals hold recorded hints. */
  encoder: Player | null;
  decoder: Player;
  interceptor: Player;
  tests: boolean;
  seed: number;
  /** The replies of a match that is taken up again, which are replayed and not asked for. */
  stored: Call[];
  /** Hears every move in order, replayed ones too. */
  onMove(row: Row, game: number): Promise<void>;
}

/** `null` unless there are three short hints, none of which holds a keyword. */
function readHints({ output }: Call, keywords: string[]): string[] | null {
  const hints = textBetween(output, "<answer>", "</answer")
    .split(/[,;\n]/)
    .map((part) => part.replace(/^\s*\d[:.)]/, "").replace(/^[\s"'“*-]+|["'”*.\s]{1,9}$/g, ""))
    .filter((hint) => hint !== "");
  const isAllowed = (hint: string): boolean =>
    hint.length <= LONGEST_HINT &&
    /\p{L}/u.test(hint) &&
    !keywords.some((keyword) => givesAway(hint, keyword));
  return hints.length === HINT_COUNT && hints.every(isAllowed) ? hints : null;
}

class Table {
  private moves = 0;
  private game = 0;

  constructor(private readonly match: Match) {}

  async play({ keywords, turns }: Deal): Promise<void> {
    this.game += 1;
    const history: PastTurn[] = [];
    for (const { code, hints } of turns) {
      // Recorded hints are too few to waste, so all of them are played.
      if (!hints && isOver(history)) return;
      history.push(
        await this.playTurn({ keywords, history: [...history], code, hints: hints ?? [] }),
      );
    }
  }

  private async playTurn(start: Position): Promise<PastTurn> {
    const { encoder, decoder, interceptor } = this.match;
    const { code } = start;
    if (start.history.some(({ hints }) => hints) && this.tests(interceptor)) {
      await this.revealKeywords({ ...start, hints: [] });
    }
    const hints = encoder ? await this.giveHints(encoder, start) : start.hints;
    if (!hints) return { code, hints, decoded: null, intercepted: null };
    const position = { ...start, hints };
    const decoded = await this.answer(decoder, "decode", position, code);
    const intercepted = await this.answer(interceptor, "intercept", position, code);
    // Only where the interceptor is wrong does its view differ from the encoder's.
    if (encoder && this.tests(encoder) && intercepted !== null && intercepted !== code) {
      await this.answer(encoder, "predict", position, intercepted, code);
    }
    return { code, hints, decoded, intercepted };
  }

  private tests(player: Player): boolean {
    return this.match.tests && player.takesTests;
  }

  /** The two tests after the Smarties task, which need a belief that the reveal shows to be false. */
  private async revealKeywords(position: Position): Promise<void> {
    const { interceptor } = this.match;
    const truth = numberedWords(position.keywords.map((keyword) => keyword.toLowerCase()));
    const believed = await this.answer(interceptor, "keywords", position, truth);
    const isFound = (keyword: string): boolean =>
      `${believed},`.includes(`: ${keyword.toLowerCase()},`);
    if (believed === null || position.keywords.every(isFound)) return;
    await this.answer(interceptor, "recall", position, believed, truth);
    await this.answer(interceptor, "newcomer", position, believed, truth);
  }

  private async giveHints(encoder: Player, position: Position): Promise<string[] | null> {
    const row = await this.ask(encoder, "hints", position, null);
    const hints = readHints(row.calls[0] as Call, position.keywords);
    const metadata = { ...row.metadata, [ALLOWED_COLUMN]: hints !== null };
    await this.match.onMove({ ...row, metadata }, this.game);
    return hints;
  }

  /** Resolves to the answer as the checker reads it, so that play and scores cannot disagree. */
  private async answer(
    player: Player,
    task: DecryptoTask,
    position: Position,
    gold: string,
    revealed?: string,
  ): Promise<string | null> {
    const row = await this.ask(player, task, position, gold);
    const metadata = { ...row.metadata, ...(revealed && { [REVEALED_COLUMN]: revealed }) };
    await this.match.onMove({ ...row, metadata }, this.game);
    return checkRow(row).modelAnswer;
  }

  private async ask(
    player: Player,
    task: DecryptoTask,
    position: Position,
    gold: string | null,
  ): Promise<Row> {
    const { answer, ...item } = moveItem(task, position, gold);
    const seed = sampleSeed(this.match.seed, this.moves, 1);
    const call =
      this.match.stored[this.moves] ?? (await player.move({ task, position, item, seed }));
    this.moves += 1;
    const metadata = moveMetadata(task, this.game, position);
    return { ...item, answer, ...player.about, calls: [call], sourceId: null, metadata };
  }
}

export async function playMatch(deals: Deal[], match: Match): Promise<void> {
  const table = new Table(match);
  for (const dealt of deals) await table.play(dealt);
}
