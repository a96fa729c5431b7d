/**
 * A place for something that a process has one of. A module's own variable will not do, since the
 * server's launcher and each route's bundle have their own copy of the module.
 */
export function processWide<Value>(name: string): { value?: Value } {
  const places = globalThis as Record<symbol, { value?: Value }>;
  const key = Symbol.for(`tomscope.${name}`);
  places[key] ??= {};
  return places[key];
}
