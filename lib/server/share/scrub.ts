// Imported logs carry whatever their makers' settings held, and a shared copy must not.

const SECRET_NAME =
  /(^|[_. -])(api[_-]?key|secret|passw(or)?d|authorization|cookie|credentials?|(access|auth|api|hf|bearer)[_-]?token)$|^token$/i;

const SECRETS = [
  /\b(?:sk|pk|rk|gsk|xai|hf|ghp|gho|github_pat|tomscope)[-_][\w-]{20,}/,
  /\b(?:AIza[\w-]{30,}|AKIA[A-Z0-9]{16})/,
  /\beyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]+/,
  /(?<=\bBearer )[\w.~+/=-]{16,}/,
  /(?<=:\/\/)[^\s/@:]{1,200}:[^\s/@]{1,200}(?=@)/,
  /(?<=\b(?:api[_-]?key|token|secret|password)(?:=["']?|["']: ?["'])|[?&]key=)[\w.~+/-]{12,}/,
];
const SECRET = new RegExp(SECRETS.map(({ source }) => source).join("|"), "gi");

/** The folders of an absolute path, up to its last name. Those in between may hold single spaces. */
const FOLDERS =
  /(?:file:\/\/|(?<![\w/:.<>)\]*-]))(?:~?\/[\w.@+-]+\/|[A-Za-z]:[\\/]+(?=[^\s\\/]{1,255}(?: \S{1,40})?[\\/])|~\/|\\\\\w+\\)(?:[\p{L}\p{N}_.@+=-]{1,255}(?: [\p{L}\p{N}_.-]{1,40})?[\\/]+){0,40}/gu;
/** As in `hf//home/ada/model` or `openai:/models/a`, where a provider's name comes first. */
const FOLDERS_AFTER_PROVIDER = /(?<=\w\w[/:])\/(?:[\w.@+-]{1,255}\/){1,40}/g;

/** Offsets point into these, so their length must stay. */
const RAW_FIELDS = new Set(["calls", "output", "outputs", "steps", "rules", "answerSpan", "marks"]);

const masked = (text: string): string => "•".repeat([...text].length);

function scrubText(text: string, keepsLength: boolean): string {
  const withoutFolders = (folders: string): string => (keepsLength ? masked(folders) : "");
  return text
    .replace(SECRET, masked)
    .replace(FOLDERS, withoutFolders)
    .replace(FOLDERS_AFTER_PROVIDER, withoutFolders);
}

function scrubValue(value: unknown, keepsLength: boolean): unknown {
  if (typeof value === "string") return scrubText(value, keepsLength);
  if (Array.isArray(value)) return value.map((one) => scrubValue(one, keepsLength));
  if (value === null || typeof value !== "object") return value;
  const fields = Object.entries(value)
    .filter(([name]) => !namesSecret(name))
    .map(([name, inner]) => [name, scrubValue(inner, keepsLength || RAW_FIELDS.has(name))]);
  return Object.fromEntries(fields);
}

export function namesSecret(field: string): boolean {
  return SECRET_NAME.test(field);
}

/** A copy without keys, tokens or the folders of local paths. */
export function scrubbed<Data>(data: Data): Data {
  return scrubValue(data, false) as Data;
}
