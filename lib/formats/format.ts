import type { z } from "zod";
import type { Terms } from "#lib/schema/dataset.ts";
import type { Metadata } from "#lib/schema/item.ts";
import type { ReadingOptions } from "#lib/schema/reading.ts";
import type { Row } from "#lib/schema/row.ts";

export interface InputFile extends ReadingOptions {
  path: string;
  /** What the user calls it, for messages. An upload lies under another name. */
  name: string;
  /** Its folder on disk means nothing: its name says where it lay. */
  isUpload?: boolean;
  /** The other files that were given with it. */
  cameWith?: { path: string; name: string }[];
  /** Told how many bytes have been read so far. */
  onBytes?: (bytes: number) => void;
}

export interface FileRow extends Row {
  /** The name of the row's run. Rows that share it form one run; `null` where there is no output. */
  runName: string | null;
  /** The part of `metadata` that describes the item, and so holds for any model's answer. */
  itemMetadata: Metadata;
}

/** Permissions that are left out are unknown. */
export type DatasetFacts = { name: string } & z.input<typeof Terms>;

/** A file whose format is known. A fault throws a `bad-file` error naming file, row and cause. */
export interface OpenedFile {
  format: string;
  dataset: DatasetFacts;
  /** Streamed, in the file's order. Read once. */
  rows: AsyncIterable<FileRow>;
  /** What the user should know of how the file was read. Complete once the rows are. */
  notices: string[];
  /** Having no rows is no fault, as in a cancelled run's log. A notice then says why. */
  mayBeEmpty?: boolean;
  /** The other files that the rows are read from. */
  companions?: InputFile[];
  /** What the rows depend on besides the files' bytes, such as the seed or a folder's name. */
  circumstances?: (string | number)[];
}

/** For a look ahead, which must not count as progress. */
export function quietly(file: InputFile): InputFile {
  return { ...file, onBytes: undefined };
}
