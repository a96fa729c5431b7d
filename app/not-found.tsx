import Link from "next/link";
import { buttonClass } from "#components/ui/button.tsx";
import { EmptyState } from "#components/ui/states.tsx";

export default function NotFound() {
  return (
    <EmptyState title="There is no page at this address">
      <p>Check the link for a missing part, or start from the list of runs.</p>
      <Link href="/runs" className={buttonClass("primary")}>
        Go to Runs
      </Link>
    </EmptyState>
  );
}
