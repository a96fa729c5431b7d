import type { Random } from "#lib/stats/random.ts";
import { CONTAINERS, THINGS } from "../vocabulary.ts";
import { Draft, type Plot } from "./plot.ts";

/** Sally and Anne. One time in four, Sally is there for the move after all. */
export function classicTransfer(random: Random): Plot {
  const draft = new Draft(random, 2);
  const [owner = "", mover = ""] = random.shuffle(draft.people);
  const [first = "", second = ""] = random.shuffle(CONTAINERS);
  const object = random.pick(THINGS);
  const move = (): void => {
    draft.add({ kind: "move", who: mover, object, container: second });
  };
  draft.add({ kind: "move", who: random.chance(0.7) ? owner : mover, object, container: first });
  const seesMove = random.chance(0.25);
  if (seesMove) move();
  draft.leave(owner);
  if (!seesMove) move();
  if (random.chance(0.6)) draft.comeBack(owner);
  return draft.finish({ kind: "place", thing: object });
}

/** Several moves, with exits and returns between them, naps, secret watching and lies. */
export function tangledTransfer(random: Random, castSize: number): Plot {
  const draft = new Draft(random, castSize);
  const object = random.pick(THINGS);
  const [first = "", ...spare] = random.shuffle(CONTAINERS);
  const places = [first, ...spare.splice(0, random.between(3, 4))];
  draft.add({ kind: "move", who: random.pick(draft.people), object, container: first });

  // Only somebody who saw the last move can find the thing, or lie about it.
  let knowers = draft.people;
  for (const [round, container] of places.slice(1).entries()) {
    const mover = random.pick(knowers.filter((person) => draft.inside.includes(person)));
    comeAndGo(draft, mover, random);
    const move = draft.add({ kind: "move", who: mover, object, container });
    const onlookers = draft.inside.filter((person) => person !== mover);
    const isLast = container === places.at(-1);
    if (onlookers.length > 0 && !isLast && random.chance(0.12)) {
      move.distracted = [random.pick(onlookers)];
      move.knownToMiss = move.distracted;
    } else if (draft.outside.length > 0 && random.chance(0.25)) {
      move.secretWatchers = [random.pick(draft.outside)];
    }
    knowers = draft.inside.filter((person) => !move.distracted.includes(person));

    const dupes = draft.outside.filter((person) => !move.secretWatchers.includes(person));
    // With a second message, the last claim is not always the one that somebody goes by.
    const lies = random.shuffle([...places.slice(0, round), ...spare.slice(0, 2)]);
    for (const dupe of random.chance(0.3) ? random.shuffle(dupes).slice(0, 2) : []) {
      const claimed = (random.chance(0.75) && lies.pop()) || container;
      draft.tell(random.pick(knowers), dupe, object, claimed);
    }
  }
  for (const person of draft.outside) if (random.chance(0.4)) draft.comeBack(person);
  return draft.finish({ kind: "place", thing: object });
}

function comeAndGo(draft: Draft, mover: string, random: Random): void {
  for (const person of random.shuffle(draft.people)) {
    if (person === mover) continue;
    if (draft.inside.includes(person)) {
      if (random.chance(0.35)) draft.leave(person);
    } else if (random.chance(0.5)) draft.comeBack(person);
  }
}
