import { LRUCache } from "lru-cache";

/** What is made of a story grows with its length: about 80 kB for one of this many characters. */
const TYPICAL_LENGTH = 1500;
let storiesKept = 192;

/** For a process that checks run after run on one dataset. Call it before any story is read. */
export function keepStories(count: number): void {
  storiesKept = count;
}

/** A cache whose keys hold a story. It is made when it is first used. */
export function storyCache<Value extends object>(keysPerStory = 1): () => LRUCache<string, Value> {
  let cache: LRUCache<string, Value> | undefined;
  return () => {
    cache ??= new LRUCache({
      max: storiesKept * keysPerStory,
      maxSize: storiesKept * keysPerStory * TYPICAL_LENGTH,
      sizeCalculation: (_, key) => key.length,
    });
    return cache;
  };
}
