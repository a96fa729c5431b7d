import { Card } from "#components/ui/card.tsx";
import { InputField } from "#components/ui/field.tsx";
import { MAX_TAGS } from "#lib/schema/study/study.ts";
import { Choice } from "../ui/choice.tsx";
import type { DraftProps } from "./study-draft.ts";
import { WordingFields } from "./wording-fields.tsx";

export function BriefingFields({ draft, onChange }: DraftProps) {
  return (
    <Card
      title="What annotators see"
      aside="Never the model, the run, the verdict or others' labels"
    >
      <div className="flex flex-col gap-4 px-4 pb-4">
        <WordingFields wording={draft} onChange={onChange} />
        <InputField
          label="Extra tags"
          hint={`Optional. At most ${MAX_TAGS}, with commas between them.`}
          placeholder="invents an event, mixes languages"
          value={draft.tags}
          onChange={(event) => onChange({ tags: event.target.value })}
        />
        <Choice
          title="Show belief lanes and the true answer"
          note="Faster to label. Turn them off to test the checker, since the lanes come from its engine."
          checked={draft.lanes}
          onChange={(event) => onChange({ lanes: event.target.checked })}
        />
      </div>
    </Card>
  );
}
