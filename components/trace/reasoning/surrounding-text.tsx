import { useMemo } from "react";
import type { CheckedRecord } from "#lib/schema/record.ts";
import { NO_COLOURS } from "../palette.ts";
import { Passage } from "../text/passage.tsx";
import { type Surroundings, surroundingsOf, type Written } from "./surroundings.ts";

const SHOWN_LENGTH = 300;

/** Without outputs, the record is taken to have come of one call. */
export function useSurroundings(record: CheckedRecord, outputs?: string[]): Surroundings {
  const { output, rules, steps } = record;
  return useMemo(
    () => surroundingsOf(outputs ?? [output ?? ""], [...rules, ...steps]),
    [outputs, output, rules, steps],
  );
}

/** A tag or a heading, as the model wrote it. */
export function SurroundingText({ written }: { written: Written }) {
  return (
    <span className="font-mono text-muted text-xs [font-variant-ligatures:none]">
      <Passage text={written.text} palette={NO_COLOURS} length={SHOWN_LENGTH} origin={written} />
    </span>
  );
}

export function SurroundingLine({ written }: { written: Written | null | undefined }) {
  if (!written) return null;
  return (
    <p className="px-4 pt-1 leading-4">
      <SurroundingText written={written} />
    </p>
  );
}
