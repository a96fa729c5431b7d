import type { ReactNode } from "react";

export const LINK_CLASS =
  "underline decoration-line-strong underline-offset-2 hover:decoration-ink";

interface PageProps {
  title: string;
  subtitle?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A screen that scrolls as a whole, under its heading. */
export function Page({ title, subtitle, actions, children }: PageProps) {
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex min-h-full max-w-[110rem] flex-col gap-3.5 px-3 py-4 sm:px-6">
        <header className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 sm:grid sm:grid-cols-[1fr_auto] sm:gap-y-0.5">
          <h1 className="wrap-anywhere min-w-0 font-semibold font-serif text-2xl">{title}</h1>
          <div className="flex flex-wrap gap-2 empty:hidden sm:row-span-2 sm:justify-end">
            {actions}
          </div>
          {subtitle && <p className="w-full text-muted sm:col-start-1">{subtitle}</p>}
        </header>
        {children}
      </div>
    </div>
  );
}
