import { Download } from "lucide-react";
import { useSource } from "#components/providers/source.tsx";
import { Card } from "#components/ui/card.tsx";
import { StudyExportFormat } from "#lib/schema/study/study-results.ts";

const DOWNLOADS: Record<StudyExportFormat, { title: string; holds: string }> = {
  jsonl: {
    title: "JSON Lines",
    holds: "A line for each trace, with its text, labels, marks, weight and final label.",
  },
  csv: { title: "CSV", holds: "A row for each label or ruling. Safe to open in a spreadsheet." },
  stepwise: {
    title: "Stepwise, for TRL",
    holds: "Steps that people's marks or a genuine label decide, to train a verifier on.",
  },
};

export function StudyDownloads({ id }: { id: string }) {
  const { workbench } = useSource();
  return (
    <Card title="Export">
      <div className="grid gap-2 px-4 pb-4 sm:grid-cols-3">
        {StudyExportFormat.options.map((format) => (
          <a
            key={format}
            download
            href={workbench?.studyExportUrl(id, format)}
            className="rounded-lg border px-3 py-2 hover:bg-sunken"
          >
            <span className="flex items-center gap-1.5 font-medium">
              <Download aria-hidden size={14} />
              {DOWNLOADS[format].title}
            </span>
            <span className="text-muted text-xs">{DOWNLOADS[format].holds}</span>
          </a>
        ))}
      </div>
    </Card>
  );
}
