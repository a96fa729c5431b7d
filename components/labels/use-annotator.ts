import { useState } from "react";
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

/** Who signs the labels made in this browser. */
export function useAnnotator(): Annotator {
  const { workbench } = useSource();
  const [chosen, setChosen] = useState(rememberedName);
  const viewer = useViewerQuery();

  function rename(name: string): void {
    setChosen(name);
    try {
      window.localStorage.setItem(STORAGE_KEY, name);
    } catch {
      // With storage switched off, the name lasts until the screen is left.
    }
  }

  const name = workbench && (chosen ?? viewer.data?.annotator ?? null);
  return { name, isLoading: viewer.isLoading, rename };
}
