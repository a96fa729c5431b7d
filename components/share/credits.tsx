import type { Credit } from "#lib/schema/share/share.ts";

export function describeCredit({ dataset, credit, licence }: Credit): string {
  return [dataset, credit, licence && `Licence: ${licence}`].filter(Boolean).join(" · ");
}

/** Whose data a copy shows, under each of its screens. */
export function Credits({ credits }: { credits: Credit[] }) {
  const told = credits.filter(
    (one) => one.credit || one.licence || one.republishing === "forbidden",
  );
  if (told.length === 0) return null;
  const isForbidden = told.some(({ republishing }) => republishing === "forbidden");
  // One line could show only the first of several credits, under every dataset's screens.
  const names = told.map(({ dataset }) => dataset).join("; ");
  const brief = told.length > 1 ? `Credits for ${names}` : `Data: ${told.map(describeCredit)}`;
  return (
    <details className="max-h-[30dvh] shrink-0 overflow-y-auto border-t px-3 text-muted text-xs sm:px-6">
      <summary className="truncate py-1">
        {isForbidden && <strong className="text-warn">Not for republishing. </strong>}
        {brief}
      </summary>
      <ul className="wrap-anywhere pb-2">
        {told.map((credit) => (
          <li key={credit.dataset}>
            {describeCredit(credit)}
            {credit.republishing === "forbidden" && (
              <strong className="text-warn">. Its authors do not allow republishing it.</strong>
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}
