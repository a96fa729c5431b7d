import type { Random } from "#lib/stats/random.ts";
import { CONTAINERS, PACKAGES, SURPRISES, TREATS } from "../vocabulary.ts";
import { Draft, type Plot } from "./plot.ts";

/** Labels a container, fills it with something else, and gives its name. */
function mislabel(draft: Draft, object: string, random: Random): string {
  const container = random.pick(PACKAGES);
  draft.add({ kind: "label", container, contents: random.pick(TREATS) });
  draft.add({ kind: "contain", object, container });
  return container;
}

/** Everybody in the room shares in a look, as a bystander might or might not see in. */
function look(draft: Draft, container: string): void {
  for (const who of draft.inside) draft.add({ kind: "inspect", who, container });
}

/** The Smarties task. */
export function classicContents(random: Random): Plot {
  const draft = new Draft(random, 2);
  const container = mislabel(draft, random.pick(SURPRISES), random);
  const leaver = random.pick(draft.people);
  draft.leave(leaver);
  look(draft, container);
  if (random.chance(0.6)) draft.comeBack(leaver);
  return draft.finish({ kind: "contents", container });
}

/** A look that some or all share, and then perhaps a second look, a swap of the contents or a message. */
export function tangledContents(random: Random, castSize: number): Plot {
  const draft = new Draft(random, castSize);
  const [found = "", substitute = "", invented = ""] = random.shuffle(SURPRISES);
  const container = mislabel(draft, found, random);
  const [finder = "", ...others] = random.shuffle(draft.people);
  const leavers = others.slice(0, random.between(0, 2));
  for (const person of leavers) draft.leave(person);
  look(draft, container);

  const leaveSome = (): void => {
    for (const person of draft.inside)
      if (person !== finder && random.chance(0.35)) draft.leave(person);
  };
  const [latecomer] = leavers;
  if (latecomer && random.chance(0.4)) {
    if (random.chance(0.5)) leaveSome();
    draft.comeBack(latecomer);
    look(draft, container);
  }
  leaveSome();
  const isSwapped = random.chance(0.3);
  if (isSwapped) {
    const elsewhere = random.pick(CONTAINERS.filter((it) => !container.includes(it)));
    draft.add({ kind: "move", who: finder, object: found, container: elsewhere });
    draft.add({ kind: "move", who: finder, object: substitute, container });
  }
  // Word goes only to somebody who has not looked, and so has nothing to weigh it against.
  const hearer = leavers.findLast((person) => !hasLooked(draft, person));
  if (hearer && random.chance(0.5)) {
    const real = isSwapped ? substitute : found;
    draft.tell(finder, hearer, random.chance(0.5) ? real : invented, container);
  }
  for (const person of draft.outside) if (random.chance(0.5)) draft.comeBack(person);
  return draft.finish({ kind: "contents", container });
}

function hasLooked({ events }: Draft, person: string): boolean {
  return events.some((event) => event.kind === "inspect" && event.who === person);
}
