import { createContext, type ReactNode, useCallback, useContext, useEffect, useState } from "react";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Button } from "#components/ui/button.tsx";
import { DropOverlay } from "./drop-overlay.tsx";
import { describeImports, ImportDialog } from "./import-dialog.tsx";
import { isPending, useImports } from "./use-imports.ts";

const OpenImportContext = createContext<(() => void) | null>(null);

/** Files that wait their turn are only in this page, and would be dropped with it. */
function useLeaveWarning(isNeeded: boolean): void {
  useEffect(() => {
    if (!isNeeded) return;
    const warn = (event: Event) => event.preventDefault();
    window.addEventListener("beforeunload", warn);
    return () => window.removeEventListener("beforeunload", warn);
  }, [isNeeded]);
}

/** Lets the owner import from any screen, and keeps imports going as they move between them. */
export function ImportProvider({ children }: { children: ReactNode }) {
  const workbench = useOwnersWorkbench();
  const imports = useImports();
  const [isOpen, setOpen] = useState(false);
  const open = useCallback(() => setOpen(true), []);
  const isBusy = imports.files.some(isPending);
  useLeaveWarning(isBusy);

  function add(files: File[]): void {
    if (workbench) imports.add(workbench, files);
    open();
  }

  function close(): void {
    if (!isBusy) imports.clearFinished();
    setOpen(false);
  }

  return (
    <OpenImportContext value={workbench && open}>
      {children}
      {workbench && <DropOverlay onFiles={add} />}
      {isOpen && <ImportDialog imports={imports} onFiles={add} onClose={close} />}
      {!isOpen && imports.files.length > 0 && (
        <aside aria-label="Imports" className="fixed right-4 bottom-16 z-30 rounded-lg shadow-lg">
          <Button tone="primary" onClick={open}>
            {describeImports(imports.files)}
          </Button>
        </aside>
      )}
    </OpenImportContext>
  );
}

/** Shown to the owner only. */
export function ImportButton() {
  const open = useContext(OpenImportContext);
  return open && <Button onClick={open}>Import</Button>;
}
