// Imported logs carry whatever their makers' settings held, and a shared copy must not.
import { LRUCache } from "lru-cache";
import { namesSecret } from "./field-names.ts";

const SECRETS = [
  /\b(?:sk|pk|rk|gsk|xai|hf|ghp|gho|github_pat|tomscope)[-_][\w-]{20,}/,
  /\b(?:AIza[\w-]{30,}|AKIA[A-Z0-9]{16})/,
  /\beyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]+/,
  /(?<=\bBearer )[\w.~+/=-]{16,}/,
  /(?<=:\/\/)[^\s/@:]{1,200}:[^\s/@]{1,200}(?=@)/,
  /(?<=\b(?:api[_-]?key|token|secret|password)(?:=["']?|["']: ?["'])|[?&]key=)[\w.~+/-]{12,}/,
  /(?<=(?:api[_-]?key|password)["']: ?["'])[^\s"']{1,200}/,
];
const SECRET = new RegExp(SECRETS.map(({ source }) => source).join("|"), "gi");

/** The folders of an absolute path, up to its last name. Those in between may hold single spaces. */
const FOLDERS =
  /(?:file:\/\/|(?<![\w/:.<>)\]*-]))(?:~?\/[\w.@+-]+\/|[A-Za-z]:[\\/]+(?=[^\s\\/]{1,255}(?: \S{1,40})?[\\/])|~\/|\\\\\w+\\)(?:[\p{L}\p{N}_.@+=-]{1,255}(?: [\p{L}\p{N}_.-]{1,40})?[\\/]+){0,40}/gu;
/** As in `hf//home/ada/model` or `openai:/models/a`, where a provider's name comes first. */
const FOLDERS_AFTER_PROVIDER = /(?<=\w\w[/:])\/(?:[\w.@+-]{1,255}\/){1,40}/g;

/** A value that is one path may have any spaces in its folders. */
const FOLDERS_OF_WHOLE_PATH =
  /^(?:~?\/[\w.@+-]+\/|[A-Za-z]:[\\/])(?=[^\n]*$)(?:[^,;=]{0,1000}[\\/])?/;
/** Its last name is a person's. */
const HOME_FOLDER = /^(?:\/home|\/Users|[A-Za-z]:[\\/]Users)[\\/][^\\/\n]+$/;

const WORD = /[\p{L}\p{N}_]+/gu;

interface Within {
  /** Offsets point into raw text, so its length must stay. */
  isRaw: boolean;
  /** The story of the record that the text belongs to. */
  story: string;
}

const RAW_FIELDS = new Set(["calls", "output", "outputs", "steps", "rules", "answerSpan", "marks"]);

/** Every record has the same few names. */
const isSecretField = new LRUCache<string, boolean>({ max: 1000, memoMethod: namesSecret });

const masked = (text: string): string => "•".repeat([...text].length);

/** `/jar/pot/` is no path in a record whose story has a jar and a pot. */
function listsStoryWords(folders: string, story: string): boolean {
  if (!/^\/[\p{L}\p{N}_/]+$/u.test(folders)) return false;
  const prose = story.split(/\s+/).filter((piece) => !piece.includes("/"));
  const words = new Set(prose.join(" ").match(WORD));
  return folders.match(WORD)?.every((word) => words.has(word)) ?? false;
}

function scrubText(text: string, { isRaw, story }: Within): string {
  function withoutFolders(folders: string): string {
    if (listsStoryWords(folders, story)) return folders;
    return isRaw ? masked(folders) : "";
  }
  return text
    .replace(SECRET, masked)
    .replace(HOME_FOLDER, (home) => (isRaw ? masked(home) : "~"))
    .replace(FOLDERS_OF_WHOLE_PATH, withoutFolders)
    .replace(FOLDERS, withoutFolders)
    .replace(FOLDERS_AFTER_PROVIDER, withoutFolders);
}

function scrubValue(value: unknown, within: Within): unknown {
  if (typeof value === "string") return scrubText(value, within);
  if (Array.isArray(value)) return value.map((one) => scrubValue(one, within));
  if (value === null || typeof value !== "object") return value;
  const story = "story" in value && typeof value.story === "string" ? value.story : within.story;
  const fields = Object.entries(value)
    .filter(([name]) => !isSecretField.memo(name))
    .map(([name, inner]) => {
      const isRaw = within.isRaw || RAW_FIELDS.has(name);
      return [name, scrubValue(inner, { isRaw, story })];
    });
  return Object.fromEntries(fields);
}

/** A copy without keys, tokens or the folders of local paths. */
export function scrubbed<Data>(data: Data): Data {
  return scrubValue(data, { isRaw: false, story: "" }) as Data;
}
