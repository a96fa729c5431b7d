import clsx from "clsx";
import type { ReactNode } from "react";
import { useParam } from "#components/providers/navigation.tsx";
import { CONTROL_CLASS } from "#components/ui/field.tsx";
import { ALL_SHORTCUTS } from "#lib/query/traces/filter.ts";
import type { Run } from "#lib/schema/run.ts";
import {
  describeShortcut,
  fullestRun,
  type Scope,
  shortcutTitle,
  whereFails,
} from "./check-rates.ts";

/** The questions on which a shortcut fails, and the control that chooses it: the best, at first. */
export function useFailingShortcut(runs: Run[]): { scope: Scope; picker: ReactNode } {
  const [chosen, choose] = useParam("fails");
  const shortcuts = fullestRun(runs)?.summary.checks?.shortcuts ?? [];
  const names = [...shortcuts.map(({ name }) => name), ALL_SHORTCUTS];
  const current = names.find((name) => name === chosen) ?? names[0] ?? ALL_SHORTCUTS;

  const picker = (
    <span className="flex items-center justify-center gap-1.5 font-semibold text-ink">
      Where
      <select
        aria-label="Shortcut that fails"
        title={describeShortcut(current)}
        value={current}
        onChange={(event) => choose(event.target.value)}
        className={clsx(CONTROL_CLASS, "h-7 w-32 truncate px-1! font-normal")}
      >
        {names.map((name) => (
          <option key={name} value={name}>
            {name === ALL_SHORTCUTS ? "Every shortcut" : shortcutTitle(name)}
          </option>
        ))}
      </select>
      fails
    </span>
  );
  return { scope: whereFails(current), picker };
}
