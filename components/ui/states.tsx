import type { ReactNode } from "react";
import { toFailure } from "#lib/schema/errors.ts";
import { Button } from "./button.tsx";

/** Says why there is nothing to see, and what to do next. */
export function EmptyState({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-3 px-6 py-16 text-center">
      <h2 className="font-semibold font-serif text-xl">{title}</h2>
      <div className="flex flex-col items-center gap-4 text-muted">{children}</div>
    </div>
  );
}

export function LoadingState({ what }: { what: string }) {
  return (
    <p role="status" className="m-auto px-6 py-16 text-center text-muted">
      Loading {what}…
    </p>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry: () => void }) {
  return (
    <EmptyState title="This could not be loaded">
      <p role="alert">{toFailure(error).message}</p>
      <Button onClick={onRetry}>Try again</Button>
    </EmptyState>
  );
}

interface Query {
  error: unknown;
  refetch: () => void;
}

/** Stands in for what some queries have not brought yet: the first failure, or else the wait. */
export function PendingState({ what, queries }: { what: string; queries: Query[] }) {
  const failed = queries.find(({ error }) => error);
  if (failed) return <ErrorState error={failed.error} onRetry={failed.refetch} />;
  return <LoadingState what={what} />;
}
