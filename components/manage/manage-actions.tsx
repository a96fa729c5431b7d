import { Archive, ArchiveRestore, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { DeleteDialog } from "./delete-dialog.tsx";
import { RenameDialog } from "./rename-dialog.tsx";
import { type ChangeTarget, type Target, useChange } from "./target.ts";

export function DeleteButton(props: Target & { afterwards: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button tone="quiet" onClick={() => setOpen(true)}>
        <Trash2 aria-hidden size={14} />
        Delete
      </Button>
      {isOpen && <DeleteDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

interface ManageActionsProps extends ChangeTarget {
  archived: boolean;
  /** Where to go once it is deleted. */
  afterwards: string;
}

export function ManageActions({ archived, afterwards, ...target }: ManageActionsProps) {
  const [isRenaming, setRenaming] = useState(false);
  const change = useChange(target);
  const Icon = archived ? ArchiveRestore : Archive;
  return (
    <div className="flex flex-col gap-2">
      <div className="-mx-3 flex flex-wrap items-center">
        <Button tone="quiet" onClick={() => setRenaming(true)}>
          <Pencil aria-hidden size={14} />
          Rename
        </Button>
        <Button tone="quiet" onClick={() => change.mutate({ archived: !archived })}>
          <Icon aria-hidden size={14} />
          {archived ? "Restore" : "Archive"}
        </Button>
        <DeleteButton {...target} afterwards={afterwards} />
        <p role="status" className="px-3 text-muted text-xs sm:ml-auto">
          {archived && "Archived: hidden from lists. Links, labels and studies still work."}
        </p>
      </div>
      {change.error && <Problem>{change.error.message}</Problem>}
      {isRenaming && <RenameDialog {...target} onClose={() => setRenaming(false)} />}
    </div>
  );
}
