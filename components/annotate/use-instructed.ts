import { useState } from "react";
import { recall, remember } from "#components/labels/browser-memory.ts";
import type { StudyBrief } from "#lib/schema/study/annotation.ts";

const STORAGE_PREFIX = "tomscope.instructed.";

export interface Instructed {
  /** They have labelled nothing, and this browser has not shown them the instructions. */
  isNew: boolean;
  /** The lead has changed the instructions since they were last shown. */
  haveChanged: boolean;
  noteRead: () => void;
}

export function useInstructed(study: StudyBrief, annotator: string): Instructed {
  const key = `${STORAGE_PREFIX}${study.id}.${annotator}`;
  // Somebody who began in another browser is taken to know the instructions as they are now.
  const [read, setRead] = useState(
    () => recall(key) ?? (study.labelled > 0 ? study.instructions : null),
  );
  return {
    isNew: read === null,
    haveChanged: read !== null && read !== study.instructions,
    noteRead: () => {
      remember(key, study.instructions);
      setRead(study.instructions);
    },
  };
}
