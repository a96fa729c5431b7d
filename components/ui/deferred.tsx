import { type ComponentType, lazy, type ReactNode, Suspense } from "react";

export type Deferred<Props> = ComponentType<Props> & { preload(): void };

/** A component whose code is fetched when it is first shown, which keeps a first trace light. */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  meanwhile: ReactNode = null,
): Deferred<Props> {
  const Loaded = lazy(async () => ({ default: await load() }));
  function Deferred(props: Props) {
    return (
      <Suspense fallback={meanwhile}>
        <Loaded {...props} />
      </Suspense>
    );
  }
  // A failure shows when the component does.
  return Object.assign(Deferred, { preload: () => void load().catch(() => {}) });
}
