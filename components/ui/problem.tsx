import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

/** Says why an action failed, beside the control that started it. */
export function Problem({ children }: { children: ReactNode }) {
  return (
    <div role="alert" className="flex gap-2 rounded-lg bg-bad-soft px-3 py-2 text-bad">
      <CircleAlert aria-hidden size={16} className="mt-0.5 shrink-0" />
      <p className="wrap-anywhere min-w-0 whitespace-pre-wrap">{children}</p>
    </div>
  );
}
