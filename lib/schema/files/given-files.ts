import { compareNaturally, formatCount } from "#lib/text/wording.ts";
import { TomscopeError } from "../errors.ts";

export const MAX_FILES = 10_000;

const DATA_EXTENSION =
  /\.(?:csv|tsv|tab|json|jsonl|ndjson|parquet|pq|txt|trace|eval|xlsx|xlsm|xls|gz|zip)$/i;
const NOTES = /^(?:readme|licen[cs]e|copying|notice|changelog|authors|requirements).*\.txt$/;
const SETTINGS = /^(?:.*[._-]|ts)?(?:config|args)\.json$|^package(?:-lock)?\.json$/;
const TOKENIZER = /^(?:tokenizer|vocab|merges|added_tokens|special_tokens_map|chat_template)\./;
const CHECKPOINT = /^trainer_state\.json$|\.index\.json$|^latest_checkpointed_iteration\.txt$/;
const LISTING = /^(?:dataset_infos?|dataset_dict|eval-set|listing)\.json$/;
const NO_DATA = [NOTES, SETTINGS, TOKENIZER, CHECKPOINT, LISTING];
const NO_DATA_FOLDER = /^(?:licen[cs]es|node_modules|site-packages|__pycache__|__macosx|venv)$/i;

/** Excel keeps a `~$` file beside a workbook that is open. */
export function isHidden(name: string): boolean {
  return name.startsWith(".") || name.startsWith("~$");
}

/** For a file or folder that lies inside a given folder, by its own name. */
export function isLeftOut(name: string, isFolder: boolean): boolean {
  if (isHidden(name)) return true;
  if (isFolder) return NO_DATA_FOLDER.test(name);
  return !DATA_EXTENSION.test(name) || NO_DATA.some((pattern) => pattern.test(name.toLowerCase()));
}

/** Puts 2.jsonl before 10.jsonl. */
export function byName(first: { name: string }, second: { name: string }): number {
  return compareNaturally(first.name, second.name);
}

export function tooManyFiles(): TomscopeError {
  const limit = formatCount(MAX_FILES);
  const message = `One import takes at most ${limit} files. Give fewer, or one folder at a time.`;
  return new TomscopeError("too-large", message);
}
