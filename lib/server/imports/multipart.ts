import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import busboy from "busboy";
import { TomscopeError, toFailure } from "#lib/schema/errors.ts";

interface FormRules {
  pathOf: (position: number) => string;
  maxFiles: number;
  tooMany: TomscopeError;
  /** Otherwise a name is cut to its last part. */
  keepsFolders?: boolean;
}

function createParser(contentType: string, { maxFiles, keepsFolders }: FormRules): busboy.Busboy {
  try {
    return busboy({
      headers: { "content-type": contentType },
      defParamCharset: "utf8",
      preservePath: keepsFolders,
      limits: { files: maxFiles, fields: 0 },
    });
  } catch (cause) {
    const message =
      "Send a multipart form with a boundary. Let your HTTP client set the content type.";
    throw new TomscopeError("invalid-request", message, { cause });
  }
}

/** Blames the transfer only where no other cause, such as a full disk, is known. */
export function notArrived(name: string, cause: unknown): unknown {
  if (toFailure(cause).code !== "internal") return cause;
  return new TomscopeError("bad-file", `${name} did not arrive whole. Try again.`, { cause });
}

/** Writes a form's files where `pathOf` says, and returns the names that their sender gave them. */
export async function saveParts(
  body: AsyncIterable<Uint8Array>,
  contentType: string,
  rules: FormRules,
): Promise<string[]> {
  const parser = createParser(contentType, rules);
  const names: string[] = [];
  const writes: Promise<void>[] = [];
  const failures: Error[] = [];

  parser.on("file", (_field, content, { filename = "" }) => {
    const write = pipeline(content, createWriteStream(rules.pathOf(names.length)));
    // Browsers escape a quote in this way, and no other printable character.
    names.push(filename.replaceAll("%22", '"'));
    writes.push(
      write.catch((error: Error) => {
        failures.push(error);
        // Otherwise the parser would wait for ever for this part to be read.
        parser.destroy(error);
      }),
    );
  });
  parser.on("filesLimit", () => failures.push(rules.tooMany));

  /** Small files never hold the parser back, so thousands would be open at once. */
  async function* paced(): AsyncIterable<Uint8Array> {
    for await (const chunk of body) {
      yield chunk;
      await Promise.all(writes.splice(0, writes.length - 1));
    }
  }

  await pipeline(paced(), parser)
    .finally(() => Promise.all(writes))
    .catch((error: Error) => failures.unshift(error));
  if (failures.length > 0) throw notArrived(names.at(-1) ?? "The form", failures[0]);
  if (names.length === 0) {
    throw new TomscopeError("invalid-request", "The form holds no file. Attach one.");
  }
  return names;
}
