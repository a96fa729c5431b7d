import { useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { offerSet } from "#lib/query/rules/offer.ts";
import { STARTERS, type WordedRule } from "./catalogue.ts";
import { Working } from "./holding.tsx";
import { SetReport } from "./set-report.tsx";
import { useBank } from "./use-bank.ts";

interface OfferCardProps {
  candidates: WordedRule[];
  onTake: (rules: string[]) => void;
}

export function OfferCard({ candidates, onTake }: OfferCardProps) {
  const [usesStarters, setUsesStarters] = useState(candidates.length === 0);
  const pool = usesStarters ? [...candidates, ...STARTERS] : candidates;
  const { data: offered } = useBank("offer", pool, (bank) => offerSet(bank, pool));

  return (
    <Card title="Suggested set">
      <div className="flex flex-col gap-3 px-4 pb-4">
        <p className="text-muted text-xs">
          Correct rules that do not conflict, each chosen for the right answers that it adds.
        </p>
        <label className="flex items-center gap-2">
          <input
            type="checkbox"
            checked={usesStarters}
            onChange={() => setUsesStarters(!usesStarters)}
            className="size-3.5 accent-accent"
          />
          Choose from the starter rules too
        </label>
        {!offered && <Working>Choosing…</Working>}
        {offered?.length === 0 && (
          <p className="text-muted">No correct rule of a model works out an answer yet.</p>
        )}
        {offered && offered.length > 0 && (
          <>
            <ol className="grid list-decimal gap-1.5 pl-5 font-serif marker:font-sans marker:text-muted marker:text-xs">
              {offered.map(({ key, wording }) => (
                <li key={key} className="wrap-anywhere">
                  {wording}{" "}
                  {!candidates.some((rule) => rule.key === key) && (
                    <span className="font-sans text-muted text-xs">Starter</span>
                  )}
                </li>
              ))}
            </ol>
            <SetReport groups={offered} />
            <Button
              className="self-start"
              onClick={() => onTake(offered.map(({ wording }) => wording))}
            >
              Use as a new set
            </Button>
          </>
        )}
      </div>
    </Card>
  );
}
