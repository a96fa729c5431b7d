import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { type ErrorCode, TomscopeError } from "#lib/schema/errors.ts";
import { type LabelRequest, type LabelRevision, LabelValue, type Mark } from "#lib/schema/label.ts";
import { LabelOutbox, type SaveState, type Subject, saveStateOf } from "./label-outbox.ts";
import { type KeyValueStore, OUTBOX_PREFIX } from "./label-outbox-storage.ts";

const ANA = { traceId: "t1", annotator: "Ana", queued: null };
const MARK: Mark = { kind: "first-error", call: 0, start: 2, end: 5, quote: "box" };

type Condition = "up" | "hung" | "loses-replies" | ErrorCode;

/** Keeps the label route's promises: one revision for each id, and 409 for a stale parent. */
class Server {
  condition: Condition = "up";
  requests = 0;
  readonly revisions: (LabelRevision & { traceId: string })[] = [];

  latest(traceId = ANA.traceId): LabelRevision | undefined {
    return this.revisions.findLast((revision) => revision.traceId === traceId);
  }

  readonly send = async ({ traceId }: Subject, request: LabelRequest): Promise<LabelRevision> => {
    this.requests++;
    if (this.condition === "hung") return new Promise(() => {});
    if (this.condition === "up") return this.store(traceId, request);
    if (this.condition !== "loses-replies") throw new TomscopeError(this.condition, "No.");
    this.store(traceId, request);
    throw new TomscopeError("unreachable", "No reply.");
  };

  store(traceId: string, request: LabelRequest): LabelRevision {
    const known = this.revisions.find(({ revisionId }) => revisionId === request.revisionId);
    if (known) return known;
    const parent = this.latest(traceId)?.revisionId ?? null;
    if (request.parent !== undefined && request.parent !== parent) {
      throw new TomscopeError("conflict", "Changed elsewhere.");
    }
    const revision = {
      traceId,
      parent,
      revisionId: request.revisionId ?? "made-elsewhere",
      annotator: ANA.annotator,
      label: request.label,
      note: request.note ?? null,
      marks: request.marks ?? [],
      tags: request.tags ?? [],
      seconds: request.seconds ?? null,
      purpose: "label" as const,
      study: null,
      rubricVersion: 1,
      verdictInView: false,
      createdAt: new Date().toISOString(),
    };
    this.revisions.push(revision);
    return revision;
  }
}

function createStore(): KeyValueStore {
  const items = new Map<string, string>();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

let server: Server;
let store: KeyValueStore;

function startAfresh(): void {
  vi.clearAllTimers();
  server = new Server();
  store = createStore();
}

function openTab(openStore = () => store): LabelOutbox {
  return new LabelOutbox({ openStore, send: server.send });
}

function stateOf(outbox: LabelOutbox): SaveState {
  const { pending, trouble } = outbox.getState();
  return saveStateOf(pending, trouble);
}

const wait = (seconds = 0) => vi.advanceTimersByTimeAsync(seconds * 1000);

beforeEach(() => {
  vi.useFakeTimers();
  startAfresh();
});
afterEach(() => vi.useRealTimers());

describe("the label outbox", () => {
  it("calls a label saved only once the server has it", async () => {
    const tab = openTab();
    tab.put(ANA, undefined, { label: "gap" });
    expect(stateOf(tab)).toBe("saving");
    await wait();
    expect(stateOf(tab)).toBe("saved");
    expect(server.latest()).toMatchObject({ label: "gap", parent: null });
    expect(store.length).toBe(0);
  });

  it("keeps a note and a mark made before the label, and when the label changes", async () => {
    const tab = openTab();
    tab.put(ANA, undefined, { note: "odd" });
    tab.put(ANA, undefined, { marks: [MARK] });
    await wait();
    expect(server.latest()?.label).toBeNull();
    tab.put(ANA, server.latest(), { label: "mistaken" });
    await wait();
    expect(server.latest()).toMatchObject({ label: "mistaken", note: "odd", marks: [MARK] });
  });

  it("builds on what it has just stored, though the screen has not yet heard of it", async () => {
    const tab = openTab();
    for (const change of [{ note: "odd" }, { marks: [MARK] }, { label: "gap" }]) {
      tab.put(ANA, undefined, change);
      await wait();
    }
    expect(stateOf(tab)).toBe("saved");
    expect(server.latest()).toMatchObject({ label: "gap", note: "odd", marks: [MARK] });
  });

  it("keeps a ruling apart from its author's own label of the trace, across a reload", async () => {
    server.condition = "unreachable";
    const ruling = { ...ANA, rulingIn: "pilot" };
    openTab().put(ANA, undefined, { label: "gap", note: "mine" });
    openTab().put(ruling, undefined, { label: "shortcut" });
    await wait();
    const reloaded = openTab();
    reloaded.discard(ANA);
    expect(reloaded.getState().pending).toMatchObject([
      { ...ruling, label: "shortcut", note: null, parent: null },
    ]);
  });

  it("adds no revision for a change that changes nothing", async () => {
    const tab = openTab();
    tab.put(ANA, undefined, { label: null });
    tab.put(ANA, undefined, { label: "gap" });
    tab.put(ANA, undefined, { label: "gap" });
    await wait();
    expect(server.revisions).toHaveLength(1);
  });

  it("sends after a reload, in order, what a dead server did not take", async () => {
    server.condition = "unreachable";
    const tab = openTab();
    tab.put(ANA, undefined, { label: "gap" });
    tab.put(ANA, undefined, { label: "genuine" });
    await wait();
    expect(stateOf(tab)).toBe("unsaved");

    vi.clearAllTimers();
    server.condition = "up";
    await openTab().flush();
    expect(server.revisions.map(({ label }) => label)).toEqual(["gap", "genuine"]);
  });

  it.each(["hung", "loses-replies", "store-unavailable", "unauthenticated"] as const)(
    "says not saved, then stores the label once, when the server is %s for a while",
    async (condition) => {
      server.condition = condition;
      const tab = openTab();
      tab.put(ANA, undefined, { label: "gap" });
      await wait(30);
      expect(stateOf(tab)).toBe("unsaved");
      server.condition = "up";
      await wait(30);
      expect(stateOf(tab)).toBe("saved");
      expect(server.revisions).toHaveLength(1);
    },
  );

  it("does not retry a refusal until asked to", async () => {
    server.condition = "forbidden";
    const tab = openTab();
    tab.put(ANA, undefined, { label: "gap" });
    await wait(60);
    expect(server.requests).toBe(1);
    expect(stateOf(openTab())).toBe("unsaved");

    server.condition = "up";
    tab.insist(ANA);
    await wait();
    expect(server.latest()?.label).toBe("gap");
  });

  it.each([
    ["insist", "unclear"],
    ["discard", "genuine"],
  ] as const)("holds up only the trace in conflict, which %s leaves %s", async (choice, label) => {
    server.store(ANA.traceId, { label: "genuine" });
    const tab = openTab();
    tab.put(ANA, undefined, { label: "gap" });
    tab.put(ANA, undefined, { label: "unclear" });
    tab.put({ ...ANA, traceId: "t2" }, undefined, { label: "shortcut" });
    await wait();
    expect(server.latest("t2")?.label).toBe("shortcut");
    expect(tab.getState().pending[0]?.refusal?.code).toBe("conflict");

    tab[choice](ANA);
    await wait();
    expect(stateOf(tab)).toBe("saved");
    expect(server.latest()?.label).toBe(label);
  });

  it("works from memory, and says so, where the browser keeps nothing", async () => {
    const tab = openTab(() => {
      throw new Error("Storage is switched off.");
    });
    tab.put(ANA, undefined, { label: "gap" });
    expect(tab.getState().survivesReload).toBe(false);
    await wait();
    expect(server.latest()?.label).toBe("gap");
    expect(tab.getState().survivesReload).toBe(true);
  });

  it("passes over a damaged entry", async () => {
    store.setItem(`${OUTBOX_PREFIX}x`, "{");
    openTab().put(ANA, undefined, { label: "gap" });
    await wait();
    expect(server.latest()?.label).toBe("gap");
  });

  it("stores every change of two tabs once and in order, whatever the network does", async () => {
    const press = fc.record({
      tab: fc.constantFrom(0, 1),
      label: fc.constantFrom(...LabelValue.options),
      condition: fc.constantFrom<Condition>("up", "hung", "loses-replies", "unreachable"),
      pause: fc.constantFrom(0, 1, 10),
    });
    const property = fc.asyncProperty(fc.array(press, { maxLength: 12 }), async (presses) => {
      startAfresh();
      const tabs = [openTab(), openTab()] as const;
      for (const { tab, label, condition, pause } of presses) {
        server.condition = condition;
        tabs[tab].put(ANA, server.latest(), { label });
        await wait(pause);
      }
      server.condition = "up";
      await wait(60);

      const labels = presses.map(({ label }) => label);
      const changes = labels.filter((label, index) => label !== labels[index - 1]);
      expect(server.revisions.map(({ label }) => label)).toEqual(changes);
      expect(store.length).toBe(0);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
