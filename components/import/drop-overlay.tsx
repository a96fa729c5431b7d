import { Upload } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { droppedFiles, type Selection } from "./dropped-files.ts";

/** Takes files dropped anywhere in the window, and says so while they hover. */
export function DropOverlay({ onFiles }: { onFiles: (selection: Promise<Selection>) => void }) {
  // Every element on the way reports its own enter and leave.
  const [depth, setDepth] = useState(0);
  const receive = useEffectEvent(onFiles);

  useEffect(() => {
    const listeners = new AbortController();

    function listen(
      name: "dragenter" | "dragover" | "dragleave" | "drop",
      handle?: (transfer: DataTransfer) => void,
    ): void {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle?.(event.dataTransfer);
      };
      window.addEventListener(name, listener, { signal: listeners.signal });
    }

    listen("dragover");
    listen("dragenter", () => setDepth((entered) => entered + 1));
    listen("dragleave", () => setDepth((entered) => Math.max(0, entered - 1)));
    listen("drop", (transfer) => {
      setDepth(0);
      receive(droppedFiles(transfer));
    });
    return () => listeners.abort();
  }, []);

  if (depth === 0) return null;
  return (
    <div className="pointer-events-none fixed inset-0 z-50 bg-page/90 p-6">
      <p className="flex h-full flex-col items-center justify-center gap-3 rounded-2xl border-2 border-accent border-dashed font-semibold font-serif text-2xl">
        <Upload aria-hidden size={32} className="text-accent" />
        Drop to preview and import
      </p>
    </div>
  );
}
