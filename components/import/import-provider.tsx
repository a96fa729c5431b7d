import { createContext, type ReactNode, useCallback, useContext, useEffect, useState } from "react";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Button } from "#components/ui/button.tsx";
import { deferred } from "#components/ui/deferred.tsx";
import type { Workbench } from "#lib/client/source.ts";
import { DropOverlay } from "./drop-overlay.tsx";
import type { Selection } from "./dropped-files.ts";
import { describeUpload } from "./upload-text.ts";
import { isImporting, useUpload } from "./use-upload.ts";

const ImportDialog = deferred(async () => (await import("./import-dialog.tsx")).ImportDialog);

const OpenImportContext = createContext<(() => void) | null>(null);

/** Files that are being sent are only in this page, and would be dropped with it. */
function useLeaveWarning(isNeeded: boolean): void {
  useEffect(() => {
    if (!isNeeded) return;
    const warn = (event: Event) => event.preventDefault();
    window.addEventListener("beforeunload", warn);
    return () => window.removeEventListener("beforeunload", warn);
  }, [isNeeded]);
}

interface ImporterProps {
  workbench: Workbench;
  isOpen: boolean;
  setOpen: (isOpen: boolean) => void;
}

function Importer({ workbench, isOpen, setOpen }: ImporterProps) {
  const uploading = useUpload(workbench, () => setOpen(true));
  const { upload, sending } = uploading;
  // Kept here, so that hiding the dialog during an import does not forget it.
  const [unticked, setUnticked] = useState<ReadonlySet<string>>(new Set());
  useLeaveWarning(sending !== null);

  function add(selection: Promise<Selection>): void {
    uploading.add(selection);
    setOpen(true);
  }

  function close(): void {
    if (!isImporting(upload)) uploading.discard();
    // Its job may still be tidying up, but there is nothing more to tell.
    else if (upload?.files.every(({ status }) => status === "imported")) uploading.letFinish();
    setOpen(false);
  }

  return (
    <>
      <DropOverlay onFiles={add} />
      {isOpen && (
        <ImportDialog uploading={uploading} ticks={{ unticked, setUnticked }} onClose={close} />
      )}
      {!isOpen && upload && (
        <aside aria-label="Imports" className="fixed right-4 bottom-16 z-30 rounded-lg shadow-lg">
          <Button tone="primary" onClick={() => setOpen(true)}>
            {describeUpload(upload)}
          </Button>
        </aside>
      )}
    </>
  );
}

/** Lets the owner import from any screen, and keeps an import in view as they move between them. */
export function ImportProvider({ children }: { children: ReactNode }) {
  const workbench = useOwnersWorkbench();
  const [isOpen, setOpen] = useState(false);
  const open = useCallback(() => setOpen(true), []);

  return (
    <OpenImportContext value={workbench && open}>
      {children}
      {workbench && <Importer workbench={workbench} isOpen={isOpen} setOpen={setOpen} />}
    </OpenImportContext>
  );
}

/** Shown to the owner only. */
export function ImportButton() {
  const open = useContext(OpenImportContext);
  return open && <Button onClick={open}>Import</Button>;
}
