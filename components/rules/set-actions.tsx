import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { transferFrom } from "#components/transfer/addresses.ts";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { saveFile } from "#components/ui/save-file.ts";
import type { Workbench } from "#lib/client/source.ts";
import { rulesInLines, writeSetFile } from "#lib/query/rules/set-text.ts";
import { RULE_SETS_KEY } from "./use-rule-sets.ts";
import type { SetDraft } from "./use-set-draft.ts";

interface SetActionsProps {
  draft: SetDraft;
  onOpen: (id: string | null) => void;
}

export function SetActions({ draft, onOpen }: SetActionsProps) {
  const workbench = useOwnersWorkbench();
  const client = useQueryClient();
  const [isDeleting, setIsDeleting] = useState(false);
  const { id, name, isChanged } = draft;
  const rules = rulesInLines(draft.text);

  async function settleOn(next: string | null): Promise<void> {
    await client.invalidateQueries({ queryKey: RULE_SETS_KEY });
    draft.discard();
    onOpen(next);
  }

  const save = useMutation({
    mutationFn: (owner: Workbench) => owner.saveRuleSet({ name, rules }, id ?? undefined),
    onSuccess: (set) => settleOn(set.id),
  });
  const remove = useMutation({
    mutationFn: (owner: Workbench) => owner.deleteRuleSet(id ?? ""),
    onSuccess: () => settleOn(null),
    onSettled: () => setIsDeleting(false),
  });
  const error = save.error ?? remove.error;

  function exportFile(): void {
    const title = name.trim() || "Rules";
    saveFile(
      title,
      "txt",
      new Blob([writeSetFile({ name: title, rules })], { type: "text/plain" }),
    );
  }

  return (
    <>
      <div className="flex items-start justify-between gap-2">
        <div className="flex flex-wrap gap-2">
          {workbench && (
            <Button
              tone="primary"
              disabled={!isChanged || save.isPending}
              onClick={() => save.mutate(workbench)}
            >
              {id && !isChanged ? "Saved" : "Save"}
            </Button>
          )}
          <Button disabled={rules.length === 0} onClick={exportFile}>
            Export
          </Button>
          {id && !isChanged && (
            <Link href={transferFrom(id)} className={buttonClass()}>
              Give to a model
            </Link>
          )}
          {isChanged && (
            <Button tone="quiet" onClick={draft.discard}>
              {id ? "Undo changes" : "Clear"}
            </Button>
          )}
        </div>
        {workbench && id && (
          <Button
            tone="quiet"
            aria-label="Delete"
            title="Delete"
            onClick={() => setIsDeleting(true)}
          >
            <Trash2 aria-hidden className="size-4" />
          </Button>
        )}
      </div>
      {error && <Problem>{error.message}</Problem>}
      {workbench && isDeleting && (
        <Dialog
          title={`Delete “${name}”?`}
          description="This cannot be undone. Export the set first to keep a copy."
          onClose={() => setIsDeleting(false)}
        >
          <Button
            tone="primary"
            disabled={remove.isPending}
            onClick={() => remove.mutate(workbench)}
          >
            Delete the set
          </Button>
        </Dialog>
      )}
    </>
  );
}
