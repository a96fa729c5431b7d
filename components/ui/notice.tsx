import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

/** Something to know before trusting the figures around it. */
export function Notice({ children }: { children: ReactNode }) {
  return (
    <div className="flex gap-2 rounded-lg bg-warn-soft px-3 py-1.5 text-[13px]">
      <TriangleAlert aria-hidden size={14} className="mt-0.5 shrink-0 text-warn" />
      <p className="wrap-anywhere min-w-0">{children}</p>
    </div>
  );
}
