"use client";

import { Card } from "#components/ui/card.tsx";
import type { Rule } from "#lib/schema/record.ts";
import type { Palette } from "./palette.ts";
import { PaneList } from "./pane-list.tsx";
import { Passage } from "./passage.tsx";

function RuleText({ rule, palette }: { rule: Rule; palette: Palette }) {
  if (rule.condition === null || rule.consequence === null) {
    return <Passage text={rule.text} palette={palette} />;
  }
  const keyword = "font-sans font-semibold text-[0.6875rem] text-muted";
  return (
    <div className="grid grid-cols-[2.75rem_1fr] items-baseline gap-y-1">
      <span className={keyword}>IF</span>
      <Passage text={rule.condition} palette={palette} />
      <span className={keyword}>THEN</span>
      <Passage text={rule.consequence} palette={palette} />
    </div>
  );
}

export function RulesPane({ rules, palette }: { rules: Rule[]; palette: Palette }) {
  const hasMarkers = rules.some(({ marker }) => marker !== null);
  return (
    <Card title="Rules" aside={`${rules.length} written`}>
      <PaneList
        label="If-then rules"
        rows={rules}
        estimatedRowHeight={96}
        renderRow={(rule) => (
          <div className="mx-1 flex items-baseline gap-2 border-b px-3 py-2.5 font-serif text-base leading-relaxed">
            {hasMarkers && (
              <span className="min-w-4 shrink-0 font-sans text-muted text-xs tabular-nums">
                {rule.marker}
              </span>
            )}
            <RuleText rule={rule} palette={palette} />
          </div>
        )}
      />
    </Card>
  );
}
