"use client";

import { useOwnersWorkbench, useViewerQuery } from "#components/providers/owner.ts";
import { Page } from "#components/ui/page.tsx";
import { InvitesPanel } from "./invites-panel.tsx";
import { PeopleCard } from "./people-card.tsx";
import { SharedLinksCard } from "./shared-links-card.tsx";
import { SignInScreen } from "./sign-in-screen.tsx";
import { TokensCard } from "./tokens-card.tsx";

const SIGNED_IN = "People come in by a link, and scripts by a token.";
const NOT_SIGNED_IN =
  "The app is open only on this machine, where whoever has not joined by a link is the owner.";

export function AccessScreen() {
  const workbench = useOwnersWorkbench();
  const viewer = useViewerQuery().data;
  if (!workbench) return <SignInScreen />;
  return (
    <Page title="Access" subtitle={viewer?.hasSession ? SIGNED_IN : NOT_SIGNED_IN}>
      <div className="grid grid-cols-1 items-start gap-3.5 lg:grid-cols-2">
        <PeopleCard workbench={workbench} />
        <div className="flex flex-col gap-3.5">
          <InvitesPanel />
          <SharedLinksCard workbench={workbench} />
          <TokensCard workbench={workbench} />
        </div>
      </div>
    </Page>
  );
}
