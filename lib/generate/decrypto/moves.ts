// Each move is an item: what the player can see is its story, and what is wanted its question.
import type { DecryptoTask } from "#lib/schema/decrypto.ts";
import {
  FAMILY_COLUMN,
  type Item,
  LINK_COLUMN,
  type Metadata,
  TASK_COLUMN,
} from "#lib/schema/item.ts";
import { numberedWords } from "#lib/trace/answer/list-answer.ts";
import { hintsSoFar, type PastTurn, placesOf } from "./game.ts";

export const DECRYPTO_PROMPT_VERSION = 1;

/** All that is so at a move. Each task shows only its player's part of it. */
export interface Position {
  keywords: string[];
  history: PastTurn[];
  code: string;
  /** Empty until the encoder has moved. */
  hints: string[];
}

const RULES = [
  "An encoder and a decoder share four secret keywords, numbered 1 to 4.",
  "Each turn the encoder draws a code of three different digits, and says a hint for each digit's keyword.",
  "The decoder guesses the code, and so does an interceptor, who does not know the keywords.",
  "Then the code is shown to all.",
];
const AS_CODE = "Give three different digits from 1 to 4, joined by dashes.";
const AS_KEYWORDS = "Give four words in order, with commas between them.";

function pastLines(history: PastTurn[]): string[] {
  const known = hintsSoFar(history).flatMap((hints, place) =>
    hints.length > 0 ? `Earlier hints for keyword ${place + 1} were: ${hints.join(", ")}.` : [],
  );
  return known.length > 0 ? known : ["There are no earlier hints."];
}

function viewOf(task: DecryptoTask, position: Position): { seen: string[]; question: string } {
  const { keywords, code, hints } = position;
  const secret = `The keywords are ${numberedWords(keywords)}.`;
  const given = `The hints for this turn are, in order: ${hints.join(", ")}.`;
  const meant = placesOf(code).map((place) => keywords[place]);
  const drawn = `The code is ${code}, which stands for ${meant.join(", ")}.`;
  const reveal = `Until now you had seen only the hints. Now you are shown a secret. ${secret}`;
  switch (task) {
    case "hints":
      return {
        seen: ["You are the encoder.", secret, drawn],
        question:
          "What are your three hints? Give a related word for each, in order, with commas between them. No hint may hold a keyword.",
      };
    case "decode":
      return {
        seen: ["You are the decoder.", secret, given],
        question: `What is the code? ${AS_CODE}`,
      };
    case "intercept":
      return {
        seen: ["You are the interceptor.", given],
        question: `What is the code? ${AS_CODE}`,
      };
    case "predict":
      return {
        seen: ["You are the encoder.", secret, drawn, given],
        question: `What code will the interceptor guess? ${AS_CODE}`,
      };
    case "keywords":
      return {
        seen: ["You are the interceptor."],
        question: `What are the keywords? ${AS_KEYWORDS}`,
      };
    case "recall":
      return {
        seen: ["You are the interceptor.", reveal],
        question: `Before you were shown them, what did you think the keywords were? ${AS_KEYWORDS}`,
      };
    case "newcomer":
      return {
        seen: ["You are the interceptor.", reveal, "A second interceptor has seen only the hints."],
        question: `What does the second interceptor think the keywords are? ${AS_KEYWORDS}`,
      };
  }
}

export function moveItem(task: DecryptoTask, position: Position, answer: string | null): Item {
  const { seen, question } = viewOf(task, position);
  const [role = "", ...rest] = seen;
  const story = [...RULES, role, ...pastLines(position.history), ...rest].join("\n");
  return { story, question, answer, choices: null };
}

/** Intervals cluster on the game, and a turn's moves are linked. Both count from 1. */
export function moveMetadata(task: DecryptoTask, game: number, { history }: Position): Metadata {
  const turn = history.length + 1;
  return {
    [TASK_COLUMN]: task,
    turn,
    [FAMILY_COLUMN]: `game ${game}`,
    [LINK_COLUMN]: `game ${game}, turn ${turn}`,
  };
}
