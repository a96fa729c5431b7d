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

/** In a story or an output, `/jar/pot/` is a list. A path there has a usual root or a file's name. */
const USUAL_ROOTS = `home users root mnt media volumes private opt srv tmp var usr etc data scratch
  work workspace content kaggle projects? storage cluster gpfs lustre nfs net fsx`.split(/\s+/);
const FROM_USUAL_ROOT = new RegExp(`^/(?:${USUAL_ROOTS.join("|")})\\d*/`, "i");
const FILE_NAME = /^[\w.-]{1,255}\.[a-z]\w{0,11}\b/;

/** `raw` is prose that offsets point into, so its length must stay. */
type TextKind = "setting" | "prose" | "raw";

const RAW_FIELDS = new Set(["calls", "output", "outputs", "steps", "rules", "answerSpan", "marks"]);
const PROSE_FIELDS = new Set(["story", "question", "choices", "answer", "modelAnswer"]);

/** Every record has the same few names. */
const isSecretField = new LRUCache<string, boolean>({ max: 1000, memoMethod: namesSecret });

const masked = (text: string): string => "•".repeat([...text].length);

function kindOfField(name: string, outer: TextKind): TextKind {
  if (outer === "raw" || RAW_FIELDS.has(name)) return "raw";
  return PROSE_FIELDS.has(name) ? "prose" : outer;
}

function isListOfWords(folders: string, after: string): boolean {
  return folders.startsWith("/") && !FROM_USUAL_ROOT.test(folders) && !FILE_NAME.test(after);
}

function scrubText(text: string, kind: TextKind): string {
  function withoutFolders(folders: string, start: number, whole: string): string {
    const after = whole.slice(start + folders.length);
    if (kind !== "setting" && isListOfWords(folders, after)) return folders;
    return kind === "raw" ? masked(folders) : "";
  }
  return text
    .replace(SECRET, masked)
    .replace(HOME_FOLDER, (home) => (kind === "raw" ? masked(home) : "~"))
    .replace(FOLDERS_OF_WHOLE_PATH, withoutFolders)
    .replace(FOLDERS, withoutFolders)
    .replace(FOLDERS_AFTER_PROVIDER, withoutFolders);
}

function scrubValue(value: unknown, kind: TextKind): unknown {
  if (typeof value === "string") return scrubText(value, kind);
  if (Array.isArray(value)) return value.map((one) => scrubValue(one, kind));
  if (value === null || typeof value !== "object") return value;
  const fields = Object.entries(value)
    .filter(([name]) => !isSecretField.memo(name))
    .map(([name, inner]) => [name, scrubValue(inner, kindOfField(name, kind))]);
  return Object.fromEntries(fields);
}

/** A copy without keys, tokens or the folders of local paths. */
export function scrubbed<Data>(data: Data): Data {
  return scrubValue(data, "setting") as Data;
}
