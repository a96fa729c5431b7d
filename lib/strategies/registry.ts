import { TomscopeError } from "#lib/schema/errors.ts";
import { bayes } from "./bayes.ts";
import { direct } from "./direct.ts";
import { perspective } from "./perspective.ts";
import { remind } from "./remind.ts";
import { rules } from "./rules.ts";
import type { Strategy } from "./strategy.ts";
import { symbolic } from "./symbolic.ts";
import { think } from "./think.ts";

export const STRATEGIES: readonly Strategy[] = [
  direct,
  think,
  rules,
  perspective,
  remind,
  symbolic,
  bayes,
];

export function findStrategy(name: string): Strategy {
  const strategy = STRATEGIES.find((candidate) => candidate.name === name);
  if (strategy) return strategy;
  const names = STRATEGIES.map((candidate) => candidate.name).join(", ");
  throw new TomscopeError("invalid-request", `No strategy is named "${name}". Choose: ${names}.`);
}
