import { useEffect, useState } from "react";
import { useViewerQuery } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";

const STORAGE_KEY = "tomscope.annotator";

export interface Annotator {
  /** `null` where there is no server, or it has not said who is asking. */
  name: string | null;
  isLoading: boolean;
  rename: (name: string) => void;
}

function rememberedName(): string | null {
  try {
    return window.localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

function remember(name: string): string {
  try {
    window.localStorage.setItem(STORAGE_KEY, name);
  } catch {
    // With storage switched off, the name lasts until the screen is left.
  }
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
    if (isNewGuest) setChosen(rememberedName() ?? remember(newGuestName()));
  }, [isNewGuest]);

  const owner = viewer?.isOwner ? viewer.annotator : null;
  return {
    name: workbench && (chosen ?? owner),
    isLoading: isLoading || isNewGuest,
    rename: (name) => setChosen(remember(name)),
  };
}
