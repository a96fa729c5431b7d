"use client";

import { useMemo, useState } from "react";
import type { PartFlag } from "#components/labels/marks.ts";
import { Card } from "#components/ui/card.tsx";
import { deferred } from "#components/ui/deferred.tsx";
import { type GeneralRule, groupRule } from "#lib/query/rules/grouping.ts";
import type { CheckedRecord, Rule } from "#lib/schema/record.ts";
import { partName, partTitle } from "#lib/trace/part-names.ts";
import { PaneList } from "../list/pane-list.tsx";
import { PartRow, type Selection } from "../list/part-row.tsx";
import type { Palette } from "../palette.ts";
import { useRevealed } from "../revealed.ts";
import { originWithin } from "../text/output-places.ts";
import { Passage } from "../text/passage.tsx";
import { useAnalysis } from "../use-reading.ts";
import { PersonFlags } from "./person-flags.tsx";
import { RuleChecks } from "./rule-checks.tsx";
import { conflictsAmong } from "./rule-findings.ts";
import { SurroundingLine, useSurroundings } from "./surrounding-text.tsx";

const CounterexampleDialog = deferred(
  async () => (await import("#components/rules/example-view.tsx")).CounterexampleDialog,
);

function RuleText({ rule, palette }: { rule: Rule; palette: Palette }) {
  if (rule.condition === null || rule.consequence === null) {
    return <Passage text={rule.text} palette={palette} origin={rule} />;
  }
  const keyword = "font-sans font-semibold text-[0.6875rem] text-muted";
  return (
    <div className="grid grid-cols-[2.75rem_1fr] items-baseline gap-y-1">
      <span className={keyword}>IF</span>
      <Passage
        text={rule.condition}
        palette={palette}
        origin={originWithin(rule, rule.text.indexOf(rule.condition))}
      />
      <span className={keyword}>THEN</span>
      <Passage
        text={rule.consequence}
        palette={palette}
        origin={originWithin(rule, rule.text.lastIndexOf(rule.consequence))}
      />
    </div>
  );
}

interface RulesPaneProps {
  record: CheckedRecord;
  outputs: string[];
  palette: Palette;
  showsChecks: boolean;
  selection?: Selection;
  flags?: PartFlag[];
}

function summaryOf(rules: Rule[]): string {
  const failing = rules.filter(({ status }) => status === "fails").length;
  return failing > 0 ? `${rules.length} written, ${failing} failing` : `${rules.length} written`;
}

export function RulesPane(props: RulesPaneProps) {
  const { record, outputs, palette, showsChecks, selection, flags } = props;
  const { rules } = record;
  const { world } = useAnalysis(record);
  const { before, after } = useSurroundings(record, outputs);
  const conflicts = useMemo(
    () => (showsChecks && world ? conflictsAmong(rules, world) : []),
    [showsChecks, rules, world],
  );
  const [refuted, setRefuted] = useState<GeneralRule | null>(null);
  const isStaged = useRevealed() !== null;
  const numbersItself = rules.some(({ marker }) => marker !== null);

  return (
    <Card
      title="Rules"
      aside={showsChecks && !isStaged ? summaryOf(rules) : `${rules.length} written`}
    >
      <PaneList
        label="If-then rules"
        part="rule"
        rows={rules}
        selection={selection}
        estimatedRowHeight={140}
        renderRow={(rule, index) => (
          <>
            <SurroundingLine written={before.get(rule)} />
            <PartRow
              name={partTitle("rule", rules, index)}
              index={index}
              marker={numbersItself ? rule.marker : index + 1}
              selection={selection}
              className="mx-1 gap-2 border-b py-2.5 pr-3 leading-relaxed"
            >
              <div className="min-w-0">
                <RuleText rule={rule} palette={palette} />
                {showsChecks && (
                  <RuleChecks
                    rule={rule}
                    group={groupRule(rule.text, world)}
                    palette={palette}
                    conflicts={(conflicts[index] ?? []).map((position) =>
                      partName("rule", rules, position - 1),
                    )}
                    isChosen={selection?.chosen === index}
                    isStored={"run" in record}
                    onCounterexample={setRefuted}
                  />
                )}
                <PersonFlags flags={flags} part="rule" index={index} />
              </div>
            </PartRow>
            <SurroundingLine written={after.get(rule)} />
          </>
        )}
      />
      {refuted && <CounterexampleDialog rule={refuted} onClose={() => setRefuted(null)} />}
    </Card>
  );
}
