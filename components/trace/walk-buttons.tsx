import { ChevronLeft, ChevronRight } from "lucide-react";
import { Button } from "#components/ui/button.tsx";
import { Kbd } from "#components/ui/kbd.tsx";
import type { TraceWalk } from "./use-trace-walk.ts";

export function WalkButtons({ walk }: { walk: Pick<TraceWalk, "canMove" | "move"> }) {
  return (
    <div className="flex">
      <Button
        tone="quiet"
        className="px-2!"
        aria-label="Previous trace"
        disabled={!walk.canMove("previous")}
        onClick={() => walk.move("previous")}
      >
        <ChevronLeft aria-hidden className="size-4" />
        <span className="contents max-sm:hidden">
          <Kbd>k</Kbd>
        </span>
      </Button>
      <Button
        tone="quiet"
        className="px-2!"
        aria-label="Next trace"
        disabled={!walk.canMove("next")}
        onClick={() => walk.move("next")}
      >
        <span className="contents max-sm:hidden">
          <Kbd>j</Kbd>
        </span>
        <ChevronRight aria-hidden className="size-4" />
      </Button>
    </div>
  );
}
