import { type FormEvent, useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { InputField } from "#components/ui/field.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { MAX_NAME_LENGTH } from "#lib/schema/named.ts";
import { type ChangeTarget, NOUNS, useChange } from "./target.ts";

export function RenameDialog({ onClose, ...target }: ChangeTarget & { onClose: () => void }) {
  const [name, setName] = useState(target.name);
  const change = useChange(target);

  function submit(event: FormEvent): void {
    event.preventDefault();
    change.mutate({ name }, { onSuccess: onClose });
  }

  return (
    <Dialog
      title={`Rename this ${NOUNS[target.kind]}`}
      description="Its id stays the same, so links to it keep working."
      onClose={onClose}
    >
      <form onSubmit={submit} className="flex flex-col gap-4">
        <InputField
          label="Name"
          value={name}
          maxLength={MAX_NAME_LENGTH}
          onChange={(event) => setName(event.target.value)}
        />
        {change.error && <Problem>{change.error.message}</Problem>}
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" tone="primary" disabled={change.isPending || name.trim() === ""}>
            Rename
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
