import { Download } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Button } from "#components/ui/button.tsx";
import { ExportFormat } from "#lib/schema/files/export.ts";

const EXPORTS: Record<ExportFormat, { title: string; holds: string }> = {
  jsonl: { title: "JSON Lines", holds: "Every trace, checked and with its labels." },
  csv: { title: "CSV", holds: "The same, for a spreadsheet or pandas." },
  archive: {
    title: "Archive of everything",
    holds: "Datasets, runs, labels with their history, studies and rule sets. Import restores it.",
  },
};

/** Downloads of the whole store. A single run's are in its details. */
export function ExportMenu() {
  const workbench = useOwnersWorkbench();
  if (!workbench) return null;
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger asChild>
        <Button tone="quiet">
          <Download aria-hidden size={14} />
          Export all
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className="z-50 w-72 rounded-lg border bg-card p-1 shadow-xl"
        >
          {ExportFormat.options.map((format) => (
            <DropdownMenu.Item key={format} asChild>
              <a
                download
                href={workbench.exportUrl(format)}
                className="block rounded-md px-3 py-1.5 outline-none data-highlighted:bg-accent-soft"
              >
                <span className="block font-medium">{EXPORTS[format].title}</span>{" "}
                <span className="block text-muted text-xs">{EXPORTS[format].holds}</span>
              </a>
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
