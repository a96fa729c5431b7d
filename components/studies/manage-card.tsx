import { type ReactNode, useState } from "react";
import { DeleteButton } from "#components/manage/manage-actions.tsx";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { RewordDialog } from "./reword-dialog.tsx";
import { type OwnStudyProps, useStudyChange } from "./use-study-change.ts";

function Action({ note, children }: { note: string; children: ReactNode }) {
  return (
    <div className="flex items-center justify-between gap-4">
      <p className="text-muted text-xs">{note}</p>
      {children}
    </div>
  );
}

export function ManageCard(own: OwnStudyProps) {
  const { id, name, isOpen } = own.study;
  const [isRewording, setRewording] = useState(false);
  const change = useStudyChange(own);
  return (
    <Card title="Manage">
      <div className="flex flex-col gap-2.5 px-4 pb-4">
        <Action note="Correct the name or the instructions.">
          <Button onClick={() => setRewording(true)}>Edit</Button>
        </Action>
        <Action note="A closed study hands out no more traces. Labels on their way are still kept.">
          <Button disabled={change.isPending} onClick={() => change.mutate({ isOpen: !isOpen })}>
            {isOpen ? "Close study" : "Reopen study"}
          </Button>
        </Action>
        {change.error && <Problem>{change.error.message}</Problem>}
        <Action note="Deleting it also deletes its labels. You are asked first.">
          <DeleteButton
            workbench={own.workbench}
            kind="studies"
            id={id}
            name={name}
            afterwards="/annotate"
          />
        </Action>
      </div>
      {isRewording && <RewordDialog {...own} onClose={() => setRewording(false)} />}
    </Card>
  );
}
