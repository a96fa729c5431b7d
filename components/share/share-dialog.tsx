import { Presentation } from "lucide-react";
import { useState } from "react";
import { presentTour, presentView } from "#components/present/addresses.ts";
import { Link } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { AddToTour } from "#components/tours/add-to-tour.tsx";
import { buttonClass } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { withOnlyRuns } from "#lib/query/only-runs.ts";
import { CopyMaker } from "./copy-maker.tsx";
import { LinkPanel } from "./link-panel.tsx";
import { usePublicAddress } from "./use-public-address.ts";

interface ShareDialogProps {
  subject: { view: string } | { tour: string };
  onClose: () => void;
}

const OF_COPY = "A copy is read-only, and needs no server and no sign-in.";

function ThisAddress({ view }: { view: string }) {
  return <LinkPanel {...usePublicAddress(view)} />;
}

export function ShareDialog({ subject, onClose }: ShareDialogProps) {
  const workbench = useOwnersWorkbench();
  const view = "view" in subject ? subject.view : presentTour(subject.tour);
  const selection = "view" in subject ? { views: [view] } : { tours: [subject.tour] };
  const [kept, setKept] = useState<string[] | null>(null);
  const staged = kept ? withOnlyRuns(view, kept) : view;
  return (
    <Dialog
      title="Share"
      description={workbench ? OF_COPY : "This link opens just what you are looking at."}
      onClose={onClose}
    >
      {workbench ? (
        <CopyMaker workbench={workbench} selection={selection} onNarrow={setKept} />
      ) : (
        <ThisAddress view={view} />
      )}
      {"view" in subject && (
        <section aria-label="For a talk" className="mt-5 flex flex-col gap-2 border-t pt-4">
          <div className="flex items-center justify-between gap-3">
            <h3 className="font-semibold">For a talk</h3>
            <Link href={presentView(staged)} className={buttonClass()}>
              <Presentation aria-hidden size={14} />
              Present it
            </Link>
          </div>
          {workbench && <AddToTour workbench={workbench} view={staged} />}
        </section>
      )}
    </Dialog>
  );
}
