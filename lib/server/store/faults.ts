import { TomscopeError } from "#lib/schema/errors.ts";

/** What went wrong with a store for a reason outside tomscope, and what to do about it. */
const FAULTS: { signs: RegExp; message: string }[] = [
  {
    signs: /^(SQLITE_FULL|ENOSPC|EDQUOT)/,
    message: "is on a full disk. Free some space and try again. What was saved before is safe.",
  },
  {
    // SQLite gives this, too, when a full disk has no room for the index of its log.
    signs: /^SQLITE_IOERR/,
    message: "is on a disk that is full or failing. Check its free space, and try again.",
  },
  {
    signs: /^(SQLITE_READONLY|SQLITE_CANTOPEN|EACCES|EPERM|EROFS)/,
    message: "is read-only for you. Allow writing there, or choose another folder with --data.",
  },
  {
    signs: /^(EEXIST|ENOTDIR)/,
    message: "cannot be made, since that is not a folder. Choose a folder with --data.",
  },
  {
    signs: /^(SQLITE_CORRUPT|SQLITE_NOTADB)/,
    message: "is damaged. Keep its folder, and restore a backup into another.",
  },
];

/** Prisma gives SQLite's code only inside its own message, after a fixed opening. */
const CODE_IN_MESSAGE = /Code: `\d+`\. Message: `(SQLITE_\w+)/;

function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return "";
  return CODE_IN_MESSAGE.exec(error.message)?.[1] ?? ("code" in error ? String(error.code) : "");
}

/** The error in words for the user, or as it was if the fault is not the disk's. */
export function explainFault(cause: unknown, directory: string): unknown {
  const fault = FAULTS.find(({ signs }) => signs.test(codeOf(cause)));
  if (!fault) return cause;
  const message = `The store in ${directory} ${fault.message}`;
  return new TomscopeError("store-unavailable", message, { cause });
}
