"use client";

import { type ReactNode, useRef } from "react";
import { useOutbox } from "#components/labels/use-outbox.ts";
import { useNavigation } from "#components/providers/navigation.tsx";
import { Nav } from "./nav.tsx";

export function Shell({ children }: { children: ReactNode }) {
  const main = useRef<HTMLElement>(null);
  const isPresenting = useNavigation().pathname === "/present";
  // Labels left waiting by an earlier visit are sent from whichever screen opens first.
  useOutbox();
  return (
    <div className="flex h-dvh flex-col">
      {/* A button, since a static copy keeps its route in the address's hash. */}
      <button
        type="button"
        onClick={() => main.current?.focus()}
        className="fixed top-1.5 left-2 z-50 -translate-y-20 rounded-lg border bg-card px-3 py-1.5 focus:translate-y-0"
      >
        Skip to content
      </button>
      {!isPresenting && <Nav />}
      <main ref={main} tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
        {children}
      </main>
    </div>
  );
}
