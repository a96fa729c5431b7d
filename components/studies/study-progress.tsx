import { ProgressBar } from "#components/ui/progress-bar.tsx";
import type { Study } from "#lib/schema/study/study.ts";

function standingOf({ isOpen, progress }: Study): string {
  if (!isOpen) return "Closed";
  return progress.labels >= progress.wanted ? "Complete" : "Open";
}

export function StudyProgress({ study }: { study: Study }) {
  const { labels: done, wanted: total } = study.progress;
  const activity = standingOf(study);
  return <ProgressBar progress={{ activity, done, total, unit: "labels" }} waiting={activity} />;
}
