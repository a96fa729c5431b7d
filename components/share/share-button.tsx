import { Share2 } from "lucide-react";
import { useState } from "react";
import { useRevealed } from "#components/trace/revealed.ts";
import { buttonClass, SMALL_BUTTON } from "#components/ui/button.tsx";
import { deferred } from "#components/ui/deferred.tsx";
import { useCurrentView } from "./current-view.tsx";

const ShareDialog = deferred(async () => (await import("./share-dialog.tsx")).ShareDialog);

const LOOKS = {
  plain: buttonClass(),
  small: `relative ${buttonClass("quiet")} ${SMALL_BUTTON}`,
  icon: "grid size-7 place-items-center rounded-md text-muted hover:bg-sunken hover:text-ink pointer-coarse:size-9",
};

interface ShareButtonProps {
  look?: keyof typeof LOOKS;
  label?: string;
  chart?: string;
  /** Its id. It is shared in place of what is on screen. */
  tour?: string;
}

export function ShareButton({ look = "plain", label, chart, tour }: ShareButtonProps) {
  const view = useCurrentView(chart);
  const [isOpen, setOpen] = useState(false);
  // On a stage, the QR code does this.
  if (useRevealed() !== null) return null;
  return (
    <>
      <button
        type="button"
        aria-label={label}
        title={label}
        className={LOOKS[look]}
        onClick={() => setOpen(true)}
      >
        <Share2 aria-hidden className="size-3.5" />
        {look !== "icon" && <span className={look === "small" ? "max-sm:sr-only" : ""}>Share</span>}
      </button>
      {isOpen && (
        <ShareDialog subject={tour ? { tour } : { view }} onClose={() => setOpen(false)} />
      )}
    </>
  );
}
