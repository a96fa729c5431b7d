import { TomscopeError } from "#lib/schema/errors.ts";
import type { Tour, TourContent } from "#lib/schema/share/tour.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";

export async function listTours(db: Db): Promise<Tour[]> {
  const stored = await db.tour.findMany({ orderBy: [{ createdAt: "asc" }, { id: "asc" }] });
  return stored.map(({ id, contentJson, createdAt }) => {
    const content: TourContent = JSON.parse(contentJson);
    return { id, ...content, createdAt: createdAt.toISOString() };
  });
}

export async function findTour(db: Db, idOrTitle: string): Promise<Tour> {
  const tours = await listTours(db);
  const tour = tours.find(({ id, title }) => id === idOrTitle || title === idOrTitle);
  if (tour) return tour;
  const saved = tours.map(({ title }) => `"${title}"`).join(", ") || "none";
  throw new TomscopeError("not-found", `There is no tour "${idOrTitle}". Saved tours: ${saved}.`);
}

async function put(tx: Db, { id, title, stops, createdAt }: Tour): Promise<Tour> {
  const update = { contentJson: JSON.stringify({ title, stops }) };
  await tx.tour.upsert({ where: { id }, create: { id, createdAt, ...update }, update });
  return { id, title, stops, createdAt };
}

export function createTour(store: Store, content: TourContent): Promise<Tour> {
  const createdAt = new Date().toISOString();
  return store.write((tx) => put(tx, { id: randomId(), ...content, createdAt }));
}

export function updateTour(store: Store, id: string, content: TourContent): Promise<Tour> {
  return store.write(async (tx) => put(tx, { ...(await findTour(tx, id)), ...content }));
}

export async function deleteTour(store: Store, id: string): Promise<undefined> {
  await store.write((tx) => tx.tour.deleteMany({ where: { id } }));
}

/** Resolves to how many were new. A stored tour is kept as it is. */
export async function restoreTours(tx: Db, tours: Tour[]): Promise<number> {
  const stored = new Set((await listTours(tx)).map(({ id }) => id));
  const newcomers = tours.filter(({ id }) => !stored.has(id));
  for (const tour of newcomers) await put(tx, tour);
  return newcomers.length;
}
