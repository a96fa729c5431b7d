import { compareNaturally } from "#lib/text/wording.ts";
import { isZip, openZip, type ZipMember } from "../containers/zip.ts";
import { badFile, quote } from "../faults.ts";
import type { FileRow, InputFile, OpenedFile } from "../format.ts";
import { readJsonParts } from "../json/json-parts.ts";
import type { JsonChooser } from "../json/json-scanner.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { SampleBuilder } from "./inspect-parts.ts";
import { readSample } from "./inspect-sample.ts";
import { logRow, openedLog } from "./log-row.ts";
import { mentionsKey, readMembers } from "./records.ts";
import { type Fields, fieldsOf, listOf, nameOf } from "./values.ts";

const NEWEST_VERSION = 2;
const HEADER_PARTS = ["version", "status", "eval", "plan"];
/** A run that is still going, or was killed, has only the second. */
const HEADER_MEMBERS = ["header.json", "_journal/start.json"];
const SAMPLE_MEMBER = /^samples\/(.*)_epoch_(\d+)\.json$/s;
const CHUNKED_MEMBER = /^samples\/.+_epoch_\d+\/sample\.json$/;
/** Solvers that say nothing of how the model was asked to reason. */
const PLAIN_SOLVERS = [
  "generate",
  "system_message",
  "prompt_template",
  "user_message",
  "use_tools",
];

/** Inspect's `.eval` log: a zip with a header and a member for each sample and epoch. */
export async function openInspectArchive(source: Source): Promise<OpenedFile | null> {
  if (!isZip(source.firstBytes)) return null;
  const { file } = source;
  const members = await openZip(file);
  const names = [...members.keys()];
  if (names.some((name) => CHUNKED_MEMBER.test(name))) {
    throw badFile(
      { file },
      "its samples are stored in chunks, which cannot be read. Give the log that it was converted from.",
    );
  }
  const head = HEADER_MEMBERS.map((name) => members.get(name)).find(Boolean);
  const samples = inSampleOrder([...members.values()]);
  if (!head && samples.length === 0) return null;
  const header = head ? await readHeader(file, head) : {};
  return openLog(source, header, readArchivedSamples(file, samples));
}

/** The same log as one JSON object, of any size. */
export async function openInspectJson(source: Source): Promise<OpenedFile | null> {
  if (!(await mentionsKey(source, ["eval"]))) return null;
  const header = await readMembers(source.file, HEADER_PARTS);
  const evaluation = fieldsOf(header.eval);
  if (!("task" in evaluation && "model" in evaluation)) return null;
  return openLog(source, header, readListedSamples(source.file));
}

function openLog(
  source: Source,
  header: Fields,
  samples: AsyncIterable<SampleBuilder>,
): OpenedFile {
  const evaluation = fieldsOf(header.eval);
  const steps = listOf(fieldsOf(header.plan).steps).map(fieldsOf);
  const strategy = strategyOf(steps);
  const status = nameOf(header.status) ?? "started";
  const notices = new Notices();
  if (Number(header.version) > NEWEST_VERSION) {
    notices.add(
      `The log is of version ${Number(header.version)}, and tomscope knows those up to ${NEWEST_VERSION}. Check a few traces against Inspect's viewer.`,
    );
  }
  if (status !== "success") {
    notices.add(`The evaluation did not finish: its status is ${quote(status)}.`);
  }
  if (steps.some(shufflesChoices)) {
    notices.add(
      "With multiple_choice(shuffle=True), Inspect rewrites each reply as its answer, so the outputs are not the model's own words.",
    );
  }

  async function* readRows(): AsyncGenerator<FileRow> {
    let isEmpty = true;
    for await (const sample of samples) {
      isEmpty = false;
      const reading = { place: sample.place, notices };
      const fields = sample.build(notices);
      const model = nameOf(evaluation.model) ?? nameOf(fieldsOf(fields.output).model);
      yield logRow({ ...readSample(fields, reading), model, strategy }, source, reading);
    }
    if (isEmpty) notices.add("The log holds no samples, so there is nothing to store.");
  }

  const name = nameOf(fieldsOf(evaluation.dataset).name) ?? nameOf(evaluation.task) ?? source.stem;
  return { ...openedLog("inspect", name, readRows(), notices), mayBeEmpty: true };
}

function strategyOf(steps: Fields[]): string | null {
  const solvers = steps.flatMap(({ solver }) => nameOf(solver)?.split("/").at(-1) ?? []);
  return solvers.filter((solver) => !PLAIN_SOLVERS.includes(solver)).join(" + ") || null;
}

function shufflesChoices({ solver, params }: Fields): boolean {
  const { shuffle, kwargs } = fieldsOf(params);
  return solver === "multiple_choice" && Boolean(shuffle ?? fieldsOf(kwargs).shuffle);
}

async function readHeader(file: InputFile, member: ZipMember): Promise<Fields> {
  const header: Fields = {};
  const choose: JsonChooser = ([name]) => {
    if (name === undefined) return "enter";
    return HEADER_PARTS.includes(String(name)) ? "take" : "skip";
  };
  const place = { file, spot: member.name };
  for await (const { path, value } of readJsonParts(place, choose, member.text())) {
    header[String(path[0])] = value;
  }
  return header;
}

/** Members lie in the order in which they finished. Inspect itself lists them by epoch and id. */
function inSampleOrder(members: ZipMember[]): ZipMember[] {
  const samples = members.flatMap((member) => {
    const [, id, epoch] = SAMPLE_MEMBER.exec(member.name) ?? [];
    return id === undefined ? [] : [{ member, id, epoch: Number(epoch) }];
  });
  return samples
    .sort((first, second) => first.epoch - second.epoch || compareNaturally(first.id, second.id))
    .map(({ member }) => member);
}

async function* readArchivedSamples(
  file: InputFile,
  members: ZipMember[],
): AsyncGenerator<SampleBuilder> {
  let bytes = 0;
  for (const member of members) {
    const place = { file, spot: quote(member.name) };
    const sample = new SampleBuilder(place);
    for await (const part of readJsonParts(place, (path) => sample.choose(path), member.text())) {
      sample.add(part.path, part.value);
    }
    bytes += member.packedBytes;
    file.onBytes?.(bytes);
    yield sample;
  }
}

async function* readListedSamples(file: InputFile): AsyncGenerator<SampleBuilder> {
  const samples: SampleBuilder[] = [];
  const choose: JsonChooser = ([name, position, ...inside], kind) => {
    if (name !== undefined && name !== "samples") return "skip";
    if (position === undefined) return "enter";
    if (inside.length === 0) {
      if (kind !== "object") return "skip";
      samples.push(new SampleBuilder({ file, spot: `sample ${Number(position) + 1}` }));
    }
    return samples.at(-1)?.choose(inside) ?? "skip";
  };
  for await (const { path, value } of readJsonParts({ file }, choose)) {
    samples.at(-1)?.add(path.slice(2), value);
    yield* samples.splice(0, samples.length - 1);
  }
  yield* samples;
}
