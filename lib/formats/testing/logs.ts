import { fileURLToPath } from "node:url";
import type { FileRow, InputFile } from "../format.ts";

/** The story of the fixtures, whose replies all come from mock models. */
export const STORY =
  "Mira entered the porch. Tobin entered the porch. The plum is in the urn. Mira exited the porch. Tobin moved the plum to the sack.";
export const QUESTION = "Where will Mira look for the plum?";
export const ASKED = { role: "user", content: `${STORY}\n${QUESTION}` };

/** Written by inspect_ai 0.3.298 and lm_eval 0.4.13, less tracebacks and machine details. */
export function logFixture(name: string): InputFile {
  return { name, path: fileURLToPath(new URL(`../fixtures/logs/${name}`, import.meta.url)) };
}

export function outputsOf(row: FileRow | undefined): string[] {
  return row?.calls.map(({ output }) => output) ?? [];
}

export function chatBody(message: object, model = "mock-model"): object {
  return {
    model,
    choices: [{ message: { role: "assistant", ...message }, finish_reason: "stop" }],
  };
}
