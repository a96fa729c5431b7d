import { useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import type { Chain } from "#lib/story/question.ts";
import { countOf } from "#lib/text/wording.ts";
import type { LaneRequest } from "../focus.ts";
import { HATCHED } from "./lane-views.tsx";
import { describeChain, type Lanes, LONGEST_CHAIN } from "./lanes.ts";

const TEXT_BUTTON = "h-7 pointer-coarse:h-9 rounded-md px-1.5 text-accent hover:bg-sunken";

interface AddLaneProps {
  people: string[];
  shown: string[];
  onAdd: (chain: Chain) => void;
  onClose: () => void;
}

function AddLaneDialog({ people, shown, onAdd, onClose }: AddLaneProps) {
  const [chain, setChain] = useState<Chain>([]);
  const isShown = chain.length > 0 && shown.includes(describeChain(chain));

  function append(name: string): void {
    if (chain.at(-1) !== name && chain.length < LONGEST_CHAIN) setChain([...chain, name]);
  }

  return (
    <Dialog
      title="Add a lane"
      description="Choose people in order, to follow what one thinks that the next one thinks."
      onClose={onClose}
    >
      <div className="flex flex-wrap gap-2">
        {people.map((name) => (
          <Button key={name} onClick={() => append(name)}>
            {name}
          </Button>
        ))}
      </div>
      <p role="status" className="my-4 rounded-lg bg-sunken px-3 py-2 font-serif text-base">
        {chain.length === 0 ? "Nobody chosen yet" : `${describeChain(chain)}…`}
        {isShown && <span className="ml-2 font-sans text-muted text-xs">has a lane already</span>}
      </p>
      <div className="flex justify-end gap-2">
        <Button disabled={chain.length === 0} onClick={() => setChain(chain.slice(0, -1))}>
          Undo
        </Button>
        <Button
          tone="primary"
          disabled={chain.length === 0 || isShown}
          onClick={() => {
            onAdd(chain);
            onClose();
          }}
        >
          Add lane
        </Button>
      </div>
    </Dialog>
  );
}

interface LaneControlsProps {
  view: Lanes;
  people: string[];
  request: LaneRequest;
  onRequest: (request: LaneRequest) => void;
}

/** The key to the lanes, and the ways to get more of them. */
export function LaneControls({ view, people, request, onRequest }: LaneControlsProps) {
  const [isAdding, setIsAdding] = useState(false);
  const isNested = view.lanes.some(({ chain }) => chain.length > 1);

  return (
    <div className="flex shrink-0 flex-wrap items-center gap-x-3 border-t py-1 pr-2.5 pl-4 text-muted text-xs">
      <span className="flex items-center gap-1.5">
        <span aria-hidden className="grid size-3.5 bg-muted/50">
          <span className={HATCHED} />
        </span>
        out of the room
      </span>
      <span title="In a nested lane: wrong about what the next person thinks">
        <span className="font-bold text-bad">≠</span> false belief
      </span>
      {isNested && <span>› thinks that</span>}
      <span className="ml-auto flex">
        {view.foldable > 0 && (
          <button
            type="button"
            onClick={() => onRequest({ ...request, everyone: !request.everyone })}
            className={TEXT_BUTTON}
          >
            {request.everyone ? "Hide" : "Show"} {countOf(view.foldable, "other")}
          </button>
        )}
        {people.length > 1 && (
          <button type="button" onClick={() => setIsAdding(true)} className={TEXT_BUTTON}>
            Add a lane
          </button>
        )}
      </span>
      {isAdding && (
        <AddLaneDialog
          people={people}
          shown={view.lanes.map(({ chain }) => describeChain(chain))}
          onAdd={(chain) => onRequest({ ...request, chains: [...request.chains, chain] })}
          onClose={() => setIsAdding(false)}
        />
      )}
    </div>
  );
}
