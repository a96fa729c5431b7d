import { type FormEvent, useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { countOf } from "#lib/text/wording.ts";
import { type OwnStudyProps, useStudyChange } from "./use-study-change.ts";
import { type Wording, WordingFields } from "./wording-fields.tsx";

export function RewordDialog({ onClose, ...own }: OwnStudyProps & { onClose: () => void }) {
  const { name, instructions, progress } = own.study;
  const [wording, setWording] = useState<Wording>({ name, instructions });
  const change = useStudyChange(own);

  function submit(event: FormEvent): void {
    event.preventDefault();
    change.mutate(wording, { onSuccess: onClose });
  }

  return (
    <Dialog
      title="Edit the name and instructions"
      description="The sample, the labels and the invite links stay as they are."
      onClose={onClose}
    >
      <form onSubmit={submit} className="flex flex-col gap-4">
        <WordingFields wording={wording} onChange={(next) => setWording({ ...wording, ...next })} />
        {progress.labels > 0 && wording.instructions !== instructions && (
          <Notice>
            The study has {countOf(progress.labels, "label")} given under the old instructions.
            Annotators are told of the change, but results do not tell the two apart. To change what
            a label means, set up a new study.
          </Notice>
        )}
        {change.error && <Problem>{change.error.message}</Problem>}
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" tone="primary" disabled={change.isPending}>
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
