import { z } from "zod";
import { Call, callOf } from "#lib/schema/call.ts";
import { describeIssue } from "#lib/schema/errors.ts";
import { Item } from "#lib/schema/item.ts";
import { Named } from "#lib/schema/named.ts";
import { badFile } from "../faults.ts";
import type { FileRow, OpenedFile } from "../format.ts";
import { parseJson } from "../json/parse-json.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { itemMetadataOf, metadataOf } from "../table/metadata.ts";
import type { TableRecord } from "../table/table.ts";
import { defaultRunName } from "../table/table-row.ts";
import { unescapeFormula } from "./formula-escape.ts";
import { CSV_COLUMNS } from "./write-records.ts";

const TELLTALE_COLUMNS = ["checkerVersion", "derivedAnswer", "sourceId"];
const JSON_COLUMNS = new Set(["choices", "calls", "labels", "modelLabels"]);
const NOT_METADATA = new Set(CSV_COLUMNS.filter((column) => column !== "metadata"));

const OptionalText = z.string().nullable().default(null);
/** Empty where a prompt could not be taken apart, which CSV cannot tell from `null`. */
const Text = z
  .string()
  .nullable()
  .transform((text) => text ?? "");

/** What is read back. All that was derived is derived again, and `check` writes no run or calls. */
const OwnRecord = z.object({
  story: Text,
  question: Text,
  answer: OptionalText,
  choices: Item.shape.choices.default(null),
  output: OptionalText,
  model: OptionalText,
  strategy: OptionalText,
  sourceId: OptionalText,
  run: z.union([z.string(), Named]).nullish(),
  runId: OptionalText,
  calls: z.array(Call).nullish(),
  labels: z.array(z.unknown()).nullish(),
  modelLabels: z.array(z.unknown()).nullish(),
  events: z.unknown().optional(),
});
type OwnRecord = z.infer<typeof OwnRecord>;

/** What `export` writes as JSON Lines or CSV, and what `check --json` prints. */
export async function openOwnRecords(source: Source): Promise<OpenedFile | null> {
  const table = await source.table();
  if (!TELLTALE_COLUMNS.every((column) => table.columns.includes(column))) return null;
  const notices = new Notices();

  async function* readRows(): AsyncGenerator<FileRow> {
    const runNames = new RunNames(source.stem);
    for await (const record of table.records(source.file, notices)) {
      const own = parseRecord(record, table.textOnly);
      if (own.events) {
        notices.count(
          record.place,
          "Given events were not imported: only an archive restores them",
        );
      }
      if (own.labels?.length || own.modelLabels?.length) {
        notices.count(record.place, "Labels were not imported: only an archive restores them");
      }
      const added = [...record.cells].filter(([name]) => !NOT_METADATA.has(name));
      const metadata = metadataOf({ ...record, cells: new Map(added) }, { metadata: "metadata" });
      const { story, question, answer, choices, model, strategy, sourceId } = own;
      const calls = callsOf(own);
      yield {
        ...{ story, question, answer, choices, calls, model, strategy, sourceId, metadata },
        runName: calls.length > 0 ? runNames.of(own) : null,
        itemMetadata: itemMetadataOf(metadata),
      };
    }
  }

  return {
    format: `tomscope-${table.container}`,
    dataset: { name: source.stem, credit: null, licence: null },
    rows: readRows(),
    notices: notices.list,
  };
}

function parseRecord({ cells, place }: TableRecord, textOnly: boolean): OwnRecord {
  const entries = [...cells].map(([name, cell]) => {
    if (!textOnly || typeof cell !== "string") return [name, cell];
    if (cell === "") return [name, null];
    return [name, JSON_COLUMNS.has(name) ? parseJson(cell, place) : unescapeFormula(cell)];
  });
  const result = OwnRecord.safeParse(Object.fromEntries(entries));
  if (result.success) return result.data;
  throw badFile(place, `${describeIssue(result.error)}. Mend the record, or export it again.`);
}

/** The output is written twice. Where someone has changed one copy, it is the plain one. */
function callsOf({ calls, output }: OwnRecord): Call[] {
  const last = calls?.at(-1);
  if (!calls || !last) return output === null ? [] : [callOf(output)];
  // UTF-8 has no lone surrogates, so in CSV only the JSON cell keeps them.
  const isUnchanged = output === null || Buffer.from(output).equals(Buffer.from(last.output));
  return isUnchanged ? calls : calls.with(-1, { ...last, output });
}

/** Keeps apart the runs of one export that share a name, as one model's on two datasets do. */
class RunNames {
  private readonly byId = new Map<string, string>();
  private readonly taken = new Set<string>();

  constructor(private readonly fileStem: string) {}

  of({ run, runId, model, strategy }: OwnRecord): string {
    if (!run) return defaultRunName(model ?? this.fileStem, strategy);
    const { id, name } = typeof run === "string" ? { id: runId, name: run } : run;
    if (id === null) return name;
    const known = this.byId.get(id);
    if (known !== undefined) return known;
    let unique = name;
    for (let copy = 2; this.taken.has(unique); copy += 1) unique = `${name} (${copy})`;
    this.byId.set(id, unique);
    this.taken.add(unique);
    return unique;
  }
}
