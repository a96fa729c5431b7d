import type { Story, StoryEvent } from "../events.ts";
import { type Chain, collapse, type Matter } from "../question.ts";
import type { Belief } from "../world.ts";
import type { Minds } from "./minds.ts";
import type { Perception } from "./perception.ts";
import type { Stage } from "./stage.ts";
import { Timeline } from "./timeline.ts";

const NOTHING = "nothing";

type LabelEvent = Extract<StoryEvent, { kind: "label" }>;

/** What containers are thought to hold: what was seen or said to be there, or else what the label says. */
export class Contents {
  private readonly timelines = new Map<string, Timeline<Belief | null>>();
  private readonly labels: LabelEvent[];

  constructor(
    private readonly story: Story,
    private readonly stage: Stage,
    private readonly perception: Perception,
    private readonly minds: Minds,
  ) {
    this.labels = story.events.filter((event) => event.kind === "label");
  }

  belief(believers: Chain, container: string, after?: number): Belief | null {
    const chain = collapse(believers);
    const key = `${container}\n${chain.join("\t")}`;
    const timeline = this.timelines.get(key) ?? this.replay(chain, container);
    this.timelines.set(key, timeline);
    return timeline.at(after);
  }

  /** Whoever goes by a label thinks that the thing which it names is in there. */
  placeByLabel(chain: Chain, matter: Matter, after?: number): Belief | null {
    if (matter.kind !== "place" && matter.kind !== "container") return null;
    for (const { container, contents } of this.labels) {
      const belief = contents === matter.thing ? this.belief(chain, container, after) : null;
      if (belief?.value === contents) return { value: container, event: belief.event };
    }
    return null;
  }

  private replay(chain: Chain, container: string): Timeline<Belief | null> {
    const timeline = new Timeline<Belief | null>(null);
    const label = this.labels.find((it) => it.container === container)?.contents;
    let isPastLabel = chain.length === 0;
    this.story.events.forEach((event, index) => {
      const known = this.thingsIn(chain, container, index);
      const isLookedInto =
        event.kind === "inspect" &&
        event.container === container &&
        this.perception.looksInto(chain, index);
      if (known.length > 0) {
        isPastLabel = true;
        timeline.set(index, this.together(known));
      } else if (isPastLabel && timeline.at() && timeline.at()?.value !== NOTHING) {
        timeline.set(index, { value: NOTHING, event: index });
      } else if (
        isLookedInto &&
        this.belief(chain.slice(0, -1), container, index)?.value !== label
      ) {
        // They found something, and the story has not said what.
        isPastLabel = true;
        timeline.set(index, null);
      } else if (
        label &&
        !isPastLabel &&
        !timeline.at() &&
        this.readsLabel(chain, container, index)
      ) {
        timeline.set(index, { value: label, event: index });
      }
    });
    return timeline;
  }

  private thingsIn(chain: Chain, container: string, index: number): Belief[] {
    return this.story.cast.objects.flatMap((thing) => {
      const place = this.minds.belief(chain, { kind: "container", thing }, index);
      return place?.value === container ? { value: thing, event: place.event } : [];
    });
  }

  /** Being told of one thing in there leaves it open whether another still is. */
  private together(things: Belief[]): Belief | null {
    const isHearsay = things.some(({ event }) => this.story.events[event]?.kind === "tell");
    if (isHearsay && things.length > 1) return null;
    const event = Math.max(...things.map((thing) => thing.event));
    return { value: things.map(({ value }) => value).join(" and "), event };
  }

  private readsLabel(chain: Chain, container: string, index: number): boolean {
    const event = this.story.events[index];
    const isShown = event?.kind === "label" && event.container === container;
    const comesUpon =
      this.stage.isArrival(index) &&
      this.stage.roomOf(container, index) === this.stage.siteOf(index);
    return (isShown || comesUpon) && this.perception.isSeenBy(chain, index);
  }
}
