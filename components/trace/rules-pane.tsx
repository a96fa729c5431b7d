"use client";

import { Card } from "#components/ui/card.tsx";
import type { Rule } from "#lib/schema/record.ts";
import type { Palette } from "./palette.ts";
import { PaneList } from "./pane-list.tsx";
import { PartRow, type Selection } from "./part-row.tsx";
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

interface RulesPaneProps {
  rules: Rule[];
  palette: Palette;
  selection?: Selection;
}

export function RulesPane({ rules, palette, selection }: RulesPaneProps) {
  const numbersItself = rules.some(({ marker }) => marker !== null);
  return (
    <Card title="Rules" aside={`${rules.length} written`}>
      <PaneList
        label="If-then rules"
        part="rule"
        rows={rules}
        selection={selection}
        estimatedRowHeight={96}
        renderRow={(rule, index) => (
          <PartRow
            part="rule"
            index={index}
            marker={numbersItself ? rule.marker : index + 1}
            selection={selection}
            className="mx-1 gap-2 border-b py-2.5 pr-3 leading-relaxed"
          >
            <RuleText rule={rule} palette={palette} />
          </PartRow>
        )}
      />
    </Card>
  );
}
