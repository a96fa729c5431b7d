"use client";

import { Link } from "#components/providers/navigation.tsx";
import { useViewerQuery } from "#components/providers/owner.ts";
import { buttonClass } from "#components/ui/button.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";
import { homeOf } from "#lib/schema/access/pages.ts";
import type { Role } from "#lib/schema/access/viewer.ts";
import { Doorstep } from "./doorstep.tsx";

const WAYS_IN = [
  ["Annotators and viewers", "Open the invite link that you were sent."],
  ["Joined on another device?", "Ask the owner for a sign-in link, to carry on under your name."],
  [
    "The owner",
    "Open the link that tomscope printed when it started. Each start prints a new one.",
  ],
];

const OWN_PLACE: Record<Role, { says: string; link: string }> = {
  annotator: {
    says: "Annotators see only their own studies, so that nothing else sways their labels.",
    link: "Go to your studies",
  },
  worker: { says: "A worker's token opens no page.", link: "Sign in" },
  viewer: {
    says: "Viewers read runs, traces and results. The other pages make changes.",
    link: "Go to Runs",
  },
  owner: { says: "The owner may open every page.", link: "Go to Runs" },
};

function WaysIn() {
  return (
    <Doorstep title="You need a link to come in">
      <p className="text-muted">There are no passwords here.</p>
      <dl className="flex flex-col gap-3">
        {WAYS_IN.map(([who, how]) => (
          <div key={who}>
            <dt className="font-medium">{who}</dt>
            <dd className="text-muted">{how}</dd>
          </div>
        ))}
      </dl>
    </Doorstep>
  );
}

/** Shown in place of any page that the server refuses. */
export function SignInScreen() {
  const { data: viewer, error, refetch } = useViewerQuery();
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!viewer) return <LoadingState what="your access" />;
  const { role, annotator, hasSession } = viewer;
  if (role === null && !hasSession) return <WaysIn />;
  if (role === null) {
    return (
      <Doorstep title="Your access has ended">
        <p className="text-muted">
          The labels that you saved are kept. To carry on, ask the owner for a new link and open it
          in this browser.
        </p>
      </Doorstep>
    );
  }
  return (
    <Doorstep title={`You are signed in as ${annotator}`}>
      <p className="text-muted">{OWN_PLACE[role].says}</p>
      <Link href={homeOf(role)} className={buttonClass("primary")}>
        {OWN_PLACE[role].link}
      </Link>
    </Doorstep>
  );
}
