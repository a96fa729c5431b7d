import { Presentation } from "lucide-react";
import { presentTour, presentView } from "#components/present/addresses.ts";
import { Link } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { AddToTour } from "#components/tours/add-to-tour.tsx";
import { buttonClass } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { CopyMaker } from "./copy-maker.tsx";
import { LinkPanel } from "./link-panel.tsx";
import { usePublicAddress } from "./use-public-address.ts";

interface ShareDialogProps {
  subject: { view: string } | { tour: string };
  onClose: () => void;
}

const OF_COPY =
  "Make a read-only copy that needs no server and no sign-in. Only what is listed here goes in.";

function ThisAddress({ view }: { view: string }) {
  return <LinkPanel {...usePublicAddress(view)} />;
}

export function ShareDialog({ subject, onClose }: ShareDialogProps) {
  const workbench = useOwnersWorkbench();
  const view = "view" in subject ? subject.view : presentTour(subject.tour);
  const selection = "view" in subject ? { views: [view] } : { tours: [subject.tour] };
  return (
    <Dialog
      title="Share"
      description={workbench ? OF_COPY : "This link opens just what you are looking at."}
      onClose={onClose}
    >
      {workbench ? (
        <CopyMaker workbench={workbench} selection={selection} />
      ) : (
        <ThisAddress view={view} />
      )}
      {"view" in subject && (
        <section aria-label="For a talk" className="mt-5 flex flex-col gap-2 border-t pt-4">
          <div className="flex items-center justify-between gap-3">
            <h3 className="font-semibold">For a talk</h3>
            <Link href={presentView(view)} className={buttonClass()}>
              <Presentation aria-hidden size={14} />
              Present it
            </Link>
          </div>
          {workbench && <AddToTour workbench={workbench} view={view} />}
        </section>
      )}
    </Dialog>
  );
}
