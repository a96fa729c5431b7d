import type { World } from "#lib/story/world.ts";

/** Works something out once for each story, which many traces share. */
export function perWorld<Value>(make: (world: World) => Value): (world: World) => Value {
  const made = new WeakMap<World, Value>();
  return (world) => {
    if (!made.has(world)) made.set(world, make(world));
    return made.get(world) as Value;
  };
}
