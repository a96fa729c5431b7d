import { Download } from "lucide-react";
import { useState } from "react";
import { useSource } from "#components/providers/source.tsx";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { StudyExportFormat } from "#lib/schema/study/study-results.ts";
import { countOf } from "#lib/text/wording.ts";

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

export function ExportButton({ id, awaitingRuling }: { id: string; awaitingRuling: number }) {
  const [isOpen, setOpen] = useState(false);
  const { workbench } = useSource();
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Download aria-hidden size={14} />
        Export
      </Button>
      {isOpen && (
        <Dialog
          title="Export this study"
          description="The files name the annotators and the models."
          onClose={() => setOpen(false)}
        >
          <div className="grid gap-2">
            {awaitingRuling > 0 && (
              <Notice>
                There is no ruling yet on {countOf(awaitingRuling, "dispute")}. Where no label has a
                majority, the final label is empty.
              </Notice>
            )}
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
        </Dialog>
      )}
    </>
  );
}
