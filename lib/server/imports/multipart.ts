import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import busboy from "busboy";
import { TomscopeError } from "#lib/schema/errors.ts";

const MAX_FILES = 16;

function createParser(contentType: string): busboy.Busboy {
  try {
    const limits = { files: MAX_FILES, fields: 0 };
    return busboy({ headers: { "content-type": contentType }, defParamCharset: "utf8", limits });
  } catch (cause) {
    const message = "The multipart content type needs a boundary. Let your HTTP client set it.";
    throw new TomscopeError("invalid-request", message, { cause });
  }
}

/** Writes a form's files where `pathOf` says, and returns the names that their sender gave them. */
export async function saveParts(
  body: AsyncIterable<Uint8Array>,
  contentType: string,
  pathOf: (position: number) => string,
): Promise<string[]> {
  const parser = createParser(contentType);
  const names: string[] = [];
  const writes: Promise<void>[] = [];
  const failures: Error[] = [];

  parser.on("file", (_field, content, { filename = "" }) => {
    const write = pipeline(content, createWriteStream(pathOf(names.length)));
    names.push(filename);
    writes.push(
      write.catch((error: Error) => {
        failures.push(error);
        // Otherwise the parser would wait for ever for this part to be read.
        parser.destroy(error);
      }),
    );
  });
  parser.on("filesLimit", () => {
    const message = `One upload takes a file and its companions, at most ${MAX_FILES} in all.`;
    failures.push(new TomscopeError("too-large", message));
  });

  await pipeline(body, parser).finally(() => Promise.all(writes));
  if (failures.length > 0) throw failures[0];
  if (names.length === 0) {
    throw new TomscopeError("invalid-request", "The form holds no file. Attach one.");
  }
  return names;
}
