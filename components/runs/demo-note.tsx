import { Play } from "lucide-react";
import { useState } from "react";
import { DeleteDialog } from "#components/manage/delete-dialog.tsx";
import { presentTour } from "#components/present/addresses.ts";
import { Link } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { useTours } from "#components/tours/use-tours.ts";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { Run } from "#lib/schema/run.ts";
import { DEMO_TOUR } from "#lib/schema/share/demo.ts";
import { tracesOfRun } from "./addresses.ts";

function RemoveDemo({ workbench }: { workbench: Workbench }) {
  const [isOpen, setOpen] = useState(false);
  const target = { workbench, kind: "demo", id: "", name: "the demo" } as const;
  return (
    <>
      <Button tone="quiet" onClick={() => setOpen(true)}>
        Remove the demo
      </Button>
      {isOpen && <DeleteDialog {...target} afterwards="/runs" onClose={() => setOpen(false)} />}
    </>
  );
}

function TourLink() {
  if (!useTours().data?.some(({ id }) => id === DEMO_TOUR)) return null;
  return (
    <Link href={presentTour(DEMO_TOUR)} className={buttonClass("primary")}>
      <Play aria-hidden size={14} />
      Take the tour
    </Link>
  );
}

export function DemoNote({ runs }: { runs: Run[] }) {
  const workbench = useOwnersWorkbench();
  const demos = runs.filter((run) => run.origin === "demo").map((run) => run.id);
  const [first] = demos;
  if (first === undefined) return null;
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 rounded-xl bg-accent-soft px-4 py-2">
      <p className="min-w-0 grow basis-80">
        The demo runs are real, recorded model outputs on stories made for this project.{" "}
        <Link href={tracesOfRun(first, { run: demos })} className={`${LINK_CLASS} font-semibold`}>
          Pick a trace to read
        </Link>
        {workbench ? ", or drop your own files on this page." : "."}
      </p>
      <div className="flex items-center gap-1">
        <TourLink />
        {workbench && <RemoveDemo workbench={workbench} />}
      </div>
    </div>
  );
}
