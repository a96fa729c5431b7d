import clsx from "clsx";
import type { ReactNode } from "react";

interface CardProps {
  title: string;
  /** Sits at the right of the title: a count, a hint or tabs. */
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, aside, className, children }: CardProps) {
  return (
    <section
      aria-label={title}
      className={clsx("flex min-h-0 min-w-0 flex-col rounded-xl border bg-card", className)}
    >
      <header className="flex min-h-11 shrink-0 flex-wrap items-center justify-between gap-x-3 px-4 py-1.5">
        <h2 className="py-1.5 font-semibold text-muted text-xs uppercase tracking-wider">
          {title}
        </h2>
        {aside && <div className="text-muted text-xs">{aside}</div>}
      </header>
      {children}
    </section>
  );
}
