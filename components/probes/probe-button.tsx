import clsx from "clsx";
import { FlaskConical } from "lucide-react";
import { Button } from "#components/ui/button.tsx";

export interface Probing {
  /** The open section's name, or `null` while the trace itself is shown. */
  probe: string | null;
  onProbe: (probe: string | null) => void;
}

export function ProbeButton({ probe, onProbe }: Probing) {
  const isOpen = probe !== null;
  return (
    <Button
      tone="quiet"
      aria-pressed={isOpen}
      className={clsx(
        "h-7! px-2! font-medium text-ink! text-xs! pointer-coarse:h-9!",
        isOpen && "bg-accent-soft",
      )}
      onClick={() => onProbe(isOpen ? null : "twins")}
    >
      <FlaskConical aria-hidden className="size-3.5" />
      Probe
    </Button>
  );
}
