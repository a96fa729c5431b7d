import { refuseBrokenArchive } from "./archive/broken-archive.ts";
import { openAdvCsfb } from "./benchmarks/adv-csfb.ts";
import { openBigTomCondition, openBigTomTemplates } from "./benchmarks/bigtom.ts";
import { openClassicTable } from "./benchmarks/classic-tables.ts";
import { openDecrypto } from "./benchmarks/decrypto.ts";
import { openExploreTom } from "./benchmarks/exploretom.ts";
import { openFantom, openFantomCopy } from "./benchmarks/fantom.ts";
import { openHiTom } from "./benchmarks/hi-tom.ts";
import { openHiTomPrompt } from "./benchmarks/hi-tom-prompt.ts";
import { openOpenTom } from "./benchmarks/opentom.ts";
import { openPerceptTomi } from "./benchmarks/percept-tomi.ts";
import { openSimpleTom, openSimpleTomRouter } from "./benchmarks/simpletom.ts";
import { openSimpleTomInference, openSimpleTomResults } from "./benchmarks/simpletom-outputs.ts";
import { openTomRl } from "./benchmarks/tom-rl.ts";
import { openTomRlResults } from "./benchmarks/tom-rl-results.ts";
import { openTomBench } from "./benchmarks/tombench.ts";
import { openTomChallenges } from "./benchmarks/tomchallenges.ts";
import { openTomi } from "./benchmarks/tomi.ts";
import { openTomiFixed } from "./benchmarks/tomi-fixed.ts";
import { badFile } from "./faults.ts";
import type { FileRow, InputFile, OpenedFile } from "./format.ts";
import { openChatLog } from "./logs/chat-log.ts";
import { openInspectArchive, openInspectJson } from "./logs/inspect.ts";
import { openLmEval } from "./logs/lm-eval.ts";
import { openLmEvalResults } from "./logs/lm-eval-results.ts";
import { openOpenAiBatch } from "./logs/openai-batch.ts";
import { openPromptfoo } from "./logs/promptfoo.ts";
import { withModel } from "./named-model.ts";
import { openOwnRecords } from "./records/own-records.ts";
import { openTrl } from "./rollouts/trl.ts";
import { openVerl } from "./rollouts/verl.ts";
import { type Format, Source } from "./source.ts";
import { hasMap } from "./table/column-map.ts";
import { openPlainTable } from "./table/plain-table.ts";

/** Asked in order; those without a header go first. What none claims is a plain table. */
const FORMATS: Format[] = [
  openInspectArchive,
  openInspectJson,
  openLmEval,
  openLmEvalResults,
  openOpenAiBatch,
  openPromptfoo,
  openOpenTom,
  openFantomCopy,
  openSimpleTomResults,
  openTomi,
  openHiTomPrompt,
  openBigTomTemplates,
  openBigTomCondition,
  openClassicTable,
  openChatLog,
  openOwnRecords,
  openTrl,
  openVerl,
  openTomRlResults,
  openTomiFixed,
  openPerceptTomi,
  openHiTom,
  openTomRl,
  openExploreTom,
  openSimpleTom,
  openSimpleTomRouter,
  openSimpleTomInference,
  openTomBench,
  openFantom,
  openDecrypto,
  openAdvCsfb,
  openTomChallenges,
];

/** Finds the file's format from its content. Nothing stays open unless the rows are being read. */
export async function openFile(file: InputFile): Promise<OpenedFile> {
  const source = await Source.open(file);
  await refuseBrokenArchive(source);
  const found = await (hasMap(file) ? openPlainTable(source) : openSource(source));
  const opened = file.model === undefined ? found : withModel(found, file.model, file);
  return opened.mayBeEmpty ? opened : { ...opened, rows: atLeastOne(opened.rows, file) };
}

async function openSource(source: Source): Promise<OpenedFile> {
  for (const open of FORMATS) {
    const opened = await open(source);
    if (opened) return opened;
  }
  return openPlainTable(source);
}

async function* atLeastOne(rows: AsyncIterable<FileRow>, file: InputFile): AsyncIterable<FileRow> {
  let isEmpty = true;
  for await (const row of rows) {
    isEmpty = false;
    yield row;
  }
  if (isEmpty) throw badFile({ file }, "there is a header but no rows. Add at least one.");
}
