import { FIRST_ERROR_MEANING } from "#components/labels/label-guide.ts";
import { LabelMeanings } from "#components/labels/label-meanings.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { type KeyGuide, KeyList } from "#components/ui/key-list.tsx";

const READING_KEYS: KeyGuide = [
  [["j", "k"], "Next and previous trace"],
  [["↓", "↑"], "Choose a step, rule or sentence"],
  [["←", "→"], "Go to the next pane"],
  [["c"], "Hide or show the checker"],
  [["s", "r", "p"], "Steps, raw output, prompt"],
  [["u"], "Back to the list"],
  [["/"], "Search"],
  [["Esc"], "Let go of the choice"],
];

const LABELLING_KEYS: KeyGuide = [
  [["1–5"], "Label the trace"],
  [["0"], "Take the label back"],
  [["e"], "Mark or unmark the first error"],
  [["n"], "Write a note"],
];

export function HelpDialog({ canLabel, onClose }: { canLabel: boolean; onClose: () => void }) {
  return (
    <Dialog
      wide
      title="Labels and keys"
      description="Judge the reasoning that the model wrote, not whether its answer is right. Go down this list and stop at the first label that fits."
      onClose={onClose}
    >
      <LabelMeanings />
      <p className="mt-3 text-muted">
        {FIRST_ERROR_MEANING} A question about where a thing really is or was involves no belief,
        and needs no label.
      </p>
      <div className="pointer-coarse:hidden">
        <h3 className="mt-6 mb-2 font-semibold text-muted text-xs uppercase tracking-wider">
          Keys
        </h3>
        <KeyList keys={[...(canLabel ? LABELLING_KEYS : []), ...READING_KEYS]} />
      </div>
    </Dialog>
  );
}
