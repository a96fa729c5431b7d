import type { Place } from "#lib/formats/faults.ts";
import type { DatasetFacts, FileRow, OpenedFile } from "#lib/formats/format.ts";
import { Notices } from "#lib/formats/notices.ts";
import type { Source } from "#lib/formats/source.ts";
import { ColumnFinder } from "#lib/formats/table/column-finder.ts";
import { findColumn } from "#lib/formats/table/columns.ts";
import type { TableRecord } from "#lib/formats/table/table.ts";
import { readRow } from "#lib/formats/table/table-row.ts";
import type { Metadata } from "#lib/schema/item.ts";
import { withoutAbsent } from "./rows.ts";

/** A record's cells, found as loosely by name as a plain table's are. */
export class Cells {
  readonly place: Place;
  /** Whether the benchmark's own key gave the answer, which no added column then outranks. */
  hasKeyedAnswer = false;
  private readonly cells: Map<string, unknown>;

  constructor({ place, cells }: TableRecord) {
    this.place = place;
    this.cells = cells;
  }

  get(name: string): unknown {
    return this.cells.get(this.nameOf(name)) ?? null;
  }

  text(name: string): string {
    return String(this.get(name) ?? "");
  }

  take(name: string): unknown {
    const value = this.get(name);
    this.cells.delete(this.nameOf(name));
    return value;
  }

  set(name: string, value: unknown): void {
    this.take(name);
    this.cells.set(name, value);
    this.hasKeyedAnswer ||= name === "answer";
  }

  /** Adds the values that the record has no column for. */
  add(values: Metadata): void {
    for (const [name, value] of Object.entries(withoutAbsent(values))) {
      if (this.get(name) === null) this.set(name, value);
    }
  }

  private nameOf(name: string): string {
    return this.cells.has(name) ? name : (findColumn([...this.cells.keys()], name) ?? name);
  }
}

export async function hasColumns(source: Source, ...names: string[]): Promise<boolean> {
  const { columns } = await source.table();
  return names.every((name) => findColumn(columns, name) !== undefined);
}

export interface Adaptation {
  format: string;
  dataset: DatasetFacts;
  /** Rewrites a record in place into a plain table's. */
  adapt(cells: Cells): void;
  /** Why a record is left out, if it is. */
  reasonToSkip?(cells: Cells): string | null;
}

/** Reads a benchmark as a plain table, so that outputs which someone has added to it form runs. */
export async function openAdapted(source: Source, adaptation: Adaptation): Promise<OpenedFile> {
  const table = await source.table();
  const notices = new Notices();
  const usualFinder = new ColumnFinder(notices);
  const keyedFinder = new ColumnFinder(notices, { answer: "answer" });

  async function* readRows(): AsyncGenerator<FileRow> {
    for await (const record of table.records(source.file, notices)) {
      const cells = new Cells(record);
      const reason = adaptation.reasonToSkip?.(cells);
      if (reason) {
        notices.count(record.place, reason);
        continue;
      }
      adaptation.adapt(cells);
      const finder = cells.hasKeyedAnswer ? keyedFinder : usualFinder;
      const columns = finder.find([...record.cells.keys()], record.place);
      yield readRow(record, columns, source.stem, notices);
    }
  }

  const { format, dataset } = adaptation;
  return { format, dataset, rows: readRows(), notices: notices.list };
}
