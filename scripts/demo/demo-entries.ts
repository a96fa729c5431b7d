// Turns an archive of the recording store into the demo's.
import type { ArchiveEntry } from "#lib/formats/archive/archive-entry.ts";
import { DEMO_PREFIX, DEMO_TOUR } from "#lib/schema/share/demo.ts";
import type { TourStop } from "#lib/schema/share/tour.ts";
import { validationRunOf } from "#lib/schema/training/training.ts";

export interface DemoContents {
  runs: string[];
  trainings: string[];
  stops: TourStop[];
}

function chosenEntries(entries: ArchiveEntry[], contents: DemoContents): ArchiveEntry[] {
  const { trainings } = contents;
  const runs = new Set([...contents.runs, ...trainings, ...trainings.map(validationRunOf)]);
  const datasets = new Set(
    entries.flatMap((entry) => (entry.kind === "run" && runs.has(entry.id) ? entry.dataset : [])),
  );
  return entries.flatMap((entry): ArchiveEntry[] => {
    if (entry.kind === "dataset" && datasets.has(entry.id)) {
      const terms = { training: "allowed", republishing: "allowed" } as const;
      return [{ ...entry, ...terms, credit: "tomscope", licence: "MIT" }];
    }
    if (entry.kind === "run" && runs.has(entry.id)) return [{ ...entry, origin: "demo" }];
    if (entry.kind === "row" && datasets.has(entry.dataset)) return [entry];
    if (entry.kind === "trace" && runs.has(entry.run)) return [entry];
    return entry.kind === "training" && trainings.includes(entry.id) ? [entry] : [];
  });
}

/** Ids come from content, so a user who repeated the demo's commands would otherwise meet its. */
function withOwnIds(entries: ArchiveEntry[]): ArchiveEntry[] {
  const ids = new Set(entries.flatMap((entry) => ("id" in entry ? entry.id : [])));
  const rename = (_key: string, value: unknown): unknown =>
    typeof value === "string" && ids.has(value) ? DEMO_PREFIX + value : value;
  return JSON.parse(JSON.stringify(entries, rename));
}

/** Traces are listed as they were stored, so rules lead, and an untrained model's tries come last. */
function inReadingOrder(entries: ArchiveEntry[]): ArchiveEntry[] {
  const trainings = entries.flatMap((entry) => (entry.kind === "training" ? entry.id : []));
  const ofTrainings = new Set([...trainings, ...trainings.map(validationRunOf)]);
  const ranked = entries.flatMap((entry) => {
    if (entry.kind !== "run") return [];
    const rank = ofTrainings.has(entry.id) ? 2 : Number(entry.strategy !== "rules");
    return { run: entry, rank };
  });
  const runs = ranked
    .toSorted((a, b) => a.rank - b.rank)
    .flatMap(({ run }) => [
      run,
      ...entries.filter((entry) => entry.kind === "trace" && entry.run === run.id),
    ]);
  return [
    ...entries.filter(({ kind }) => kind === "dataset" || kind === "row"),
    ...runs,
    ...entries.filter(({ kind }) => kind === "training"),
  ];
}

export function demoEntries(entries: ArchiveEntry[], contents: DemoContents): ArchiveEntry[] {
  const stops = contents.stops.map(({ view, caption }) => ({
    view: view.replace("/traces/", `/traces/${DEMO_PREFIX}`),
    caption,
  }));
  const tour = { id: DEMO_TOUR, title: "Tracking, or a shortcut?", stops };
  return [
    ...withOwnIds(inReadingOrder(chosenEntries(entries, contents))),
    { kind: "tour", ...tour, createdAt: new Date().toISOString() },
  ];
}
