import { useMutation } from "@tanstack/react-query";
import { CircleUser } from "lucide-react";
import { useState } from "react";
import { ROLE_TITLES } from "#components/access/words.ts";
import { useOutbox } from "#components/labels/use-outbox.ts";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { Problem } from "#components/ui/problem.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { Viewer } from "#lib/schema/access/viewer.ts";
import { countOf } from "#lib/text/wording.ts";

/** Who this browser has signed in as, and the way out. */
export function Account({ viewer, workbench }: { viewer: Viewer; workbench: Workbench }) {
  const { annotator, role } = viewer;
  const [isAsking, setIsAsking] = useState(false);
  const unsaved = useOutbox().pending.length;
  const signOut = useMutation({
    mutationFn: () => workbench.signOut(),
    // A whole new page, so that nothing fetched for this person stays in memory.
    onSuccess: () => window.location.assign("/"),
  });
  const who = role
    ? `${annotator}, ${ROLE_TITLES[role].toLowerCase()}`
    : "somebody whose access has ended";

  return (
    <>
      <button
        type="button"
        aria-label={role ? `${annotator}: sign out` : "Sign out"}
        onClick={() => setIsAsking(true)}
        className="flex items-center gap-1.5 pl-2 text-muted -outline-offset-2 hover:text-ink"
      >
        <CircleUser aria-hidden size={16} />
        <bdi className="max-w-28 truncate">{role ? annotator : "Sign out"}</bdi>
      </button>
      {isAsking && (
        <Dialog
          title="Sign out?"
          description={`You are signed in as ${who}. To come back under the same name, you will need a new sign-in link.`}
          onClose={() => setIsAsking(false)}
        >
          <div className="flex flex-col gap-3">
            {unsaved > 0 && (
              <Notice>
                This browser holds {countOf(unsaved, "label")} that the server does not have yet.
                Stay until all is saved.
              </Notice>
            )}
            {signOut.error && <Problem>{signOut.error.message}</Problem>}
            <div className="flex justify-end gap-2">
              <Button onClick={() => setIsAsking(false)}>Stay</Button>
              <Button tone="primary" disabled={signOut.isPending} onClick={() => signOut.mutate()}>
                Sign out
              </Button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}
