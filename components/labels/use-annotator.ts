import { useEffect, useState } from "react";
import { useViewerQuery } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { recall, remember } from "./browser-memory.ts";

const STORAGE_KEY = "tomscope.annotator";

export interface Annotator {
  /** `null` where there is no server, or it has not said who is asking. */
  name: string | null;
  isLoading: boolean;
  rename: (name: string) => void;
}

function rememberedName(): string | null {
  return recall(STORAGE_KEY);
}

function rememberName(name: string): string {
  remember(STORAGE_KEY, name);
  return name;
}

/** Two visitors under one name would replace each other's labels. */
function newGuestName(): string {
  return `Guest ${Math.random().toString(36).slice(2, 7)}`;
}

/** Who signs the labels made in this browser. */
export function useAnnotator(): Annotator {
  const { workbench } = useSource();
  const [chosen, setChosen] = useState(rememberedName);
  const { data: viewer, isLoading } = useViewerQuery();

  const isNewGuest = viewer?.isOwner === false && chosen === null;
  useEffect(() => {
    if (isNewGuest) setChosen(rememberedName() ?? rememberName(newGuestName()));
  }, [isNewGuest]);

  const owner = viewer?.isOwner ? viewer.annotator : null;
  return {
    name: workbench && (chosen ?? owner),
    isLoading: isLoading || isNewGuest,
    rename: (name) => setChosen(rememberName(name)),
  };
}
