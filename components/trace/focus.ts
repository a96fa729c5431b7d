import type { Chain } from "#lib/story/question.ts";

export const TAB_TITLES = { steps: "Steps", raw: "Raw", prompt: "Prompt" };
export type ReasoningTab = keyof typeof TAB_TITLES;

/** What the panes list, from left to right. */
export const PARTS = ["sentence", "rule", "step"] as const;
export type Part = (typeof PARTS)[number];

export interface Choice {
  part: Part;
  index: number;
}

/** The lanes that a reader has asked for, beyond those of the question. */
export interface LaneRequest {
  chains: Chain[];
  everyone: boolean;
}

/** Where in a trace the reader is. */
export interface Focus {
  tab: ReasoningTab;
  choice: Choice | null;
  lanes: LaneRequest;
}

export const NO_FOCUS: Focus = {
  tab: "steps",
  choice: null,
  lanes: { chains: [], everyone: false },
};

export function toReasoningTab(name: string | null): ReasoningTab {
  return name === "raw" || name === "prompt" ? name : "steps";
}

/** The address counts from 1, and spells a lane from the outside in: `lane=Theo,Mara`. */
export function focusFromParams(params: URLSearchParams): Focus {
  const choices = PARTS.map((part) => ({ part, index: Number(params.get(part)) - 1 }));
  return {
    tab: toReasoningTab(params.get("tab")),
    choice: choices.find(({ index }) => Number.isInteger(index) && index >= 0) ?? null,
    lanes: {
      chains: params.getAll("lane").map((names) => names.split(",")),
      everyone: params.get("people") === "all",
    },
  };
}

export function focusToParams({ tab, choice, lanes }: Focus): URLSearchParams {
  const params = new URLSearchParams();
  if (tab !== "steps") params.set("tab", tab);
  if (choice) params.set(choice.part, String(choice.index + 1));
  for (const chain of lanes.chains) params.append("lane", chain.join(","));
  if (lanes.everyone) params.set("people", "all");
  return params;
}

/** What still means something in the next trace. */
export function carriedOver({ tab, lanes }: Focus): Focus {
  return { tab, choice: null, lanes: { chains: [], everyone: lanes.everyone } };
}

/** Choosing what is already chosen lets go of it. */
export function withChoiceToggled(focus: Focus, choice: Choice): Focus {
  const isChosen = focus.choice?.part === choice.part && focus.choice.index === choice.index;
  return { ...focus, choice: isChosen ? null : choice };
}
