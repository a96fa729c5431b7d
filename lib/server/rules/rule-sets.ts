import { TomscopeError } from "#lib/schema/errors.ts";
import type { RuleSet, RuleSetContent } from "#lib/schema/rules/rule-set.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";

export async function listRuleSets(db: Db): Promise<RuleSet[]> {
  const stored = await db.ruleSet.findMany({ orderBy: [{ createdAt: "asc" }, { id: "asc" }] });
  return stored.map(({ id, contentJson, createdAt }) => ({
    id,
    ...(JSON.parse(contentJson) as RuleSetContent),
    createdAt: createdAt.toISOString(),
  }));
}

export async function findRuleSet(db: Db, idOrName: string): Promise<RuleSet> {
  const sets = await listRuleSets(db);
  const set = sets.find(({ id }) => id === idOrName) ?? sets.find(({ name }) => name === idOrName);
  if (set) return set;
  const saved = sets.map(({ name }) => name).join(", ") || "none";
  throw new TomscopeError("not-found", `There is no rule set "${idOrName}". Saved sets: ${saved}.`);
}

async function put(tx: Db, set: RuleSet): Promise<RuleSet> {
  const { id, name, rules, createdAt } = set;
  if ((await listRuleSets(tx)).some((other) => other.name === name && other.id !== id)) {
    throw new TomscopeError(
      "conflict",
      `A rule set is already called "${name}". Choose another name.`,
    );
  }
  const contentJson = JSON.stringify({ name, rules });
  await tx.ruleSet.upsert({
    where: { id },
    create: { id, contentJson, createdAt },
    update: { contentJson },
  });
  return set;
}

export function createRuleSet(store: Store, content: RuleSetContent): Promise<RuleSet> {
  const createdAt = new Date().toISOString();
  return store.write((tx) => put(tx, { id: randomId(), ...content, createdAt }));
}

export function updateRuleSet(store: Store, id: string, content: RuleSetContent): Promise<RuleSet> {
  return store.write(async (tx) => put(tx, { ...(await findRuleSet(tx, id)), ...content }));
}

export async function deleteRuleSet(store: Store, id: string): Promise<undefined> {
  await store.write((tx) => tx.ruleSet.deleteMany({ where: { id } }));
}

/** Resolves to how many were new. A stored set is kept; a newcomer's namesake gets its id added. */
export async function restoreRuleSets(tx: Db, sets: RuleSet[]): Promise<number> {
  let added = 0;
  for (const set of sets) {
    const stored = await listRuleSets(tx);
    if (stored.some(({ id }) => id === set.id)) continue;
    const isTaken = stored.some(({ name }) => name === set.name);
    await put(tx, isTaken ? { ...set, name: `${set.name.slice(0, 130)} (${set.id})` } : set);
    added += 1;
  }
  return added;
}
