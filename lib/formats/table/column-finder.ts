import type { ColumnMap } from "#lib/schema/reading.ts";
import { badFile, listNames, mapRemedy, type Place, quote } from "../faults.ts";
import type { Notices } from "../notices.ts";
import {
  type Columns,
  FIELDS,
  type Field,
  findColumn,
  goldOverAnswer,
  isKnownColumn,
  mapFlag,
  namesFor,
  rankOf,
} from "./columns.ts";
import { rootOf } from "./nested-cells.ts";
import { findOptionColumns } from "./option-columns.ts";

const ITEM_FIELDS = ["story", "question"] as const;

/** Finds the fields among a file's columns, which in JSON can differ from record to record. */
export class ColumnFinder {
  /** A synonym that has lost to a better name stays metadata in records that lack that name. */
  private readonly passedOver = new Set<string>();
  private hasSeenAnswer = false;
  private last?: { names: string[]; columns: Columns };

  /** The map's columns must be spelt as the table spells them. */
  constructor(
    private readonly notices: Notices,
    private readonly map: ColumnMap = {},
  ) {}

  /** A `doubt` about the names takes the place of the usual advice. */
  find(names: string[], place: Place, doubt?: string): Columns {
    const { last } = this;
    if (last?.names.length === names.length && last.names.every((name, i) => name === names[i])) {
      return last.columns;
    }
    const columns = this.assign(names, (field, rivals) => {
      throw ambiguous(place, field, rivals);
    });
    const missing = ITEM_FIELDS.filter((field) => columns[field] === undefined);
    // Beside a story or a question, a `prompt` may be no more than a template or its name.
    const promptHoldsItem = columns.prompt && (missing.length === 2 || this.map.prompt);
    if (missing[0] && !promptHoldsItem) {
      if (doubt) throw badFile(place, `no "${missing[0]}" column. ${doubt}`, mapRemedy(names));
      throw lacking(place, missing[0], names, columns);
    }
    this.last = { names, columns };
    return columns;
  }

  /** Refuses nothing, and leaves out what is missing or ambiguous. */
  guess(names: string[]): Columns {
    return this.assign(names, () => {});
  }

  private assign(all: string[], onTie: OnTie): Columns {
    const map: Columns = this.map;
    const names = this.unmapped(all);
    const columns: Columns = {};
    this.hasSeenAnswer ||= map.answer !== undefined;
    for (const field of FIELDS) {
      if (field === "label" && this.hasSeenAnswer) continue;
      if (field === "reasoning" && !columns.output) continue;
      columns[field] = (map[field] ?? this.choose(field, names, onTie)) || undefined;
      this.hasSeenAnswer ||= columns.answer !== undefined;
    }
    const hasItem = columns.story ?? columns.question ?? columns.prompt;
    if (!hasItem && columns.output && map.prompt === undefined) {
      columns.prompt = findColumn(names, "input");
      if (columns.prompt) this.notices.add(`Column ${quote(columns.prompt)} was read as "prompt".`);
    }
    if (!columns.choices && map.choices === undefined) columns.options = findOptionColumns(names);
    if (columns.options) {
      this.notices.add(`The options were read from the columns ${listNames(columns.options)}.`);
    }
    return columns;
  }

  /** A column that the map uses, or reaches into, is no other field. Metadata stays metadata. */
  private unmapped(names: string[]): string[] {
    const mapped = Object.values(this.map);
    const roots = mapped.flatMap((path) => (names.includes(path) ? [] : rootOf(names, path)));
    return names.filter(
      (name) =>
        !mapped.includes(name) && (!roots.includes(name) || isKnownColumn(name, ["metadata"])),
    );
  }

  private choose(field: Field, names: string[], onTie: OnTie): string | undefined {
    const [best, ...others] = namesFor(field, names).filter((name) => !this.passedOver.has(name));
    if (best === undefined) return undefined;
    const [rival] = others;
    if (rival !== undefined && rankOf(rival) === rankOf(best)) {
      onTie(field, [best, rival]);
      return undefined;
    }
    for (const name of others) this.passedOver.add(name);
    const ownName = findColumn(others, field);
    if (ownName) this.notices.add(goldOverAnswer(best, ownName));
    else if (rankOf(best) !== 0) this.notices.add(`Column ${quote(best)} was read as "${field}".`);
    if (rival !== undefined && rankOf(rival) === 1) {
      this.notices.add(`Column ${quote(rival)} is metadata, since there is "${field}" too.`);
    }
    return best;
  }
}

type OnTie = (field: Field, rivals: [string, string]) => void;

function ambiguous(place: Place, field: Field, rivals: [string, string]): Error {
  const cause = `both ${rivals.map(quote).join(" and ")} could be the ${field === "label" ? "answer" : field}.`;
  if (field === "metadata") return badFile(place, `${cause} Rename one.`);
  const flag = mapFlag(field === "label" ? "answer" : field, rivals[0]);
  return badFile(place, `${cause} Say which, as in ${flag}.`, mapRemedy(rivals));
}

function lacking(place: Place, field: Field, names: string[], columns: Columns): Error {
  const whole = mapFlag("prompt", columns.prompt ?? columns.question ?? columns.story);
  return badFile(
    place,
    `no "${field}" column. Found: ${listNames(names)}. Name it with ${mapFlag(field)}, or use ${whole} where one column holds both story and question.`,
    mapRemedy(names),
  );
}
