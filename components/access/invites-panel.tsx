"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { Notice } from "#components/ui/notice.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { Invite } from "#lib/schema/access/access.ts";
import { CopyField } from "../ui/copy-field.tsx";
import { AccessList, EntryTitle } from "./access-list.tsx";
import { EndButton } from "./end-button.tsx";
import { isLoopbackLink } from "./loopback.ts";
import { ACCESS_KEY, useAccessChange, WATCHED } from "./use-access.ts";
import { formatDay } from "./words.ts";

const NAMES = new Intl.ListFormat("en");

function InviteEntry({ invite, workbench }: { invite: Invite; workbench: Workbench }) {
  const { id, url, study, people, createdAt } = invite;
  const names = NAMES.format(people);
  const loss = people.length > 0 ? `, and ${names} will lose the access that it gave` : "";
  return (
    <>
      <EntryTitle
        title={study ? `Annotate ${study.name}` : "View everything"}
        facts={[`Made ${formatDay(createdAt)}`, names ? `Used by ${names}` : "Not used yet"]}
      />
      <EndButton
        verb="Revoke"
        subject="this invite"
        consequence={`The link will stop working${loss}. Labels stay.`}
        end={() => workbench.revokeInvite(id)}
      />
      <div className="flex w-full">
        <CopyField label="Invite link" value={url} />
      </div>
    </>
  );
}

function Invites({ studyId, workbench }: { studyId: string | undefined; workbench: Workbench }) {
  const all = useQuery({
    queryKey: [ACCESS_KEY, "invites"],
    queryFn: () => workbench.listInvites(),
    ...WATCHED,
  });
  const invites = all.data?.filter(({ study }) => !studyId || study?.id === studyId);
  const create = useAccessChange(() =>
    workbench.createInvite(studyId ? { role: "annotator", study: studyId } : { role: "viewer" }),
  );
  const createButton = (
    <Button
      tone={studyId && invites?.length === 0 ? "primary" : "plain"}
      disabled={create.isPending}
      onClick={() => create.mutate()}
    >
      <Plus aria-hidden size={14} />
      {studyId ? "New invite link" : "Invite viewers"}
    </Button>
  );
  return (
    <Card title="Invites" aside={createButton} className="shrink-0">
      {invites?.some(({ url }) => isLoopbackLink(url)) && (
        <div className="px-4 pb-3">
          <Notice>
            These links open only on this machine. For people elsewhere, start tomscope with{" "}
            <code className="whitespace-nowrap">--host 0.0.0.0</code> or{" "}
            <code className="whitespace-nowrap">--url</code>.
          </Notice>
        </div>
      )}
      <AccessList
        entries={invites}
        error={create.error ?? all.error}
        whenEmpty={
          studyId
            ? "One link serves a whole team. Each person who opens it picks a name and starts labelling."
            : "No invites yet. Viewers read everything and change nothing. Invite annotators from their study's page."
        }
      >
        {(invite) => <InviteEntry invite={invite} workbench={workbench} />}
      </AccessList>
    </Card>
  );
}

/** One study's invites, or without a study everybody's. Only the owner sees it. */
export function InvitesPanel({ studyId }: { studyId?: string }) {
  const workbench = useOwnersWorkbench();
  return workbench && <Invites studyId={studyId} workbench={workbench} />;
}
