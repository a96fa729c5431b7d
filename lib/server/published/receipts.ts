import type { ImportResult } from "#lib/schema/job.ts";
import { earlierImport, recordImport } from "#lib/server/imports/imported-files.ts";
import { contentId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import type { Part, Publication } from "./catalogue.ts";

/** A commit fixes a file's bytes, so its address can stand for their hash before any download. */
function receiptId({ repository, commit }: Publication, part: Part): string {
  return contentId(repository, commit, part.path);
}

/** The result's notices are left out, since they are told once. */
export function keepReceipt(
  store: Store,
  publication: Publication,
  part: Part,
  result: ImportResult,
): Promise<void> {
  const id = receiptId(publication, part);
  return store.write((tx) => recordImport(tx, id, { ...result, notices: [] }, []));
}

/** What fetching the part stored, or `null` if it was never fetched or has been deleted since. */
export function findReceipt(
  db: Db,
  publication: Publication,
  part: Part,
): Promise<ImportResult | null> {
  return earlierImport(db, receiptId(publication, part));
}
