import type { ReactNode } from "react";

export function Kbd({ children }: { children: ReactNode }) {
  return (
    <kbd className="inline-block min-w-[1.125rem] rounded border border-line-strong border-b-2 bg-card px-1 text-center font-sans text-[11px] text-muted leading-4 pointer-coarse:hidden">
      {children}
    </kbd>
  );
}
