import clsx from "clsx";
import { Users } from "lucide-react";
import { Link } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { buttonClass } from "#components/ui/button.tsx";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import { newStudyFrom } from "./addresses.ts";

interface NewStudyLinkProps {
  filter: TraceFilter;
  className?: string;
  /** Shows only its icon on a phone. */
  isCompact?: boolean;
  children?: string;
}

export function NewStudyLink({
  filter,
  className,
  isCompact,
  children = "Set up a study",
}: NewStudyLinkProps) {
  if (useOwnersWorkbench() === null) return null;
  return (
    <Link href={newStudyFrom(filter)} className={clsx(buttonClass(), className)}>
      <Users aria-hidden className="size-4" />
      <span className={clsx(isCompact && "max-sm:sr-only")}>{children}</span>
    </Link>
  );
}
