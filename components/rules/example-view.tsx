import { useMemo } from "react";
import { usePalette } from "#components/trace/palette.ts";
import { StoryPane } from "#components/trace/story/story-pane.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { startReply } from "#lib/client/reply.ts";
import { conflictExample, counterexample, type Example } from "#lib/query/rules/examples.ts";
import type { GeneralRule } from "#lib/query/rules/grouping.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { Working } from "./holding.tsx";
import { useBank } from "./use-bank.ts";

function ExampleView({ example }: { example: Example }) {
  const { story, question, convention, findings } = example;
  const record = useMemo(() => {
    const { row } = startReply({ story, question, answer: null, model: null, strategy: null });
    return checkRow(row, convention);
  }, [story, question, convention]);
  const palette = usePalette(record);

  return (
    <div className="grid gap-2">
      {findings.map(({ key, reason }) => (
        <p key={key}>
          {findings.length > 1 && <span className="block font-serif text-base">{key}</span>}
          <span className="text-muted">{reason}</span>
        </p>
      ))}
      <StoryPane record={record} palette={palette} showsChecks={false} />
    </div>
  );
}

export function Counterexample({ rule }: { rule: GeneralRule }) {
  const { data } = useBank("counterexample", [rule], (bank) => counterexample(bank, rule), {
    isUrgent: true,
  });
  if (data === undefined) return <Working>Shortening a story…</Working>;
  return data && <ExampleView example={data} />;
}

export function ConflictExample({ rule, rival }: { rule: GeneralRule; rival: GeneralRule }) {
  const { data } = useBank(
    "conflict",
    [rule, rival],
    (bank) => conflictExample(bank, rule, rival),
    { isUrgent: true },
  );
  if (data === undefined) return <Working>Shortening a story…</Working>;
  return data && <ExampleView example={data} />;
}

export function CounterexampleDialog({
  rule,
  onClose,
}: {
  rule: GeneralRule;
  onClose: () => void;
}) {
  return (
    <Dialog wide title="Counterexample" description={rule.key} onClose={onClose}>
      <Counterexample rule={rule} />
    </Dialog>
  );
}
