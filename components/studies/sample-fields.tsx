import { Card } from "#components/ui/card.tsx";
import { InputField } from "#components/ui/field.tsx";
import { dividesSample } from "#lib/query/traces/filter.ts";
import {
  MAX_OVERLAP,
  MAX_STRATA,
  MAX_STUDY_TRACES,
  StudyRequest,
} from "#lib/schema/study/study.ts";
import type { Facet } from "#lib/schema/trace.ts";
import { Choice, Choices } from "../ui/choice.tsx";
import { SAMPLINGS } from "./sample-text.ts";
import { type DraftProps, toggled } from "./study-draft.ts";

function StrataChoices({ draft, onChange, facets }: DraftProps & { facets: Facet[] }) {
  const offered = facets.filter(
    ({ key, values }) => draft.strata.includes(key) || (dividesSample(key) && values.length > 1),
  );
  return (
    <Choices legend={`Group by run, and at most ${MAX_STRATA - 1} more`}>
      <div className="flex flex-wrap gap-x-5 gap-y-2">
        {offered.map(({ key, title }) => (
          <Choice
            key={key}
            title={title}
            checked={draft.strata.includes(key)}
            disabled={
              key === "run" || (!draft.strata.includes(key) && draft.strata.length >= MAX_STRATA)
            }
            onChange={() => onChange({ strata: toggled(draft.strata, key) })}
          />
        ))}
      </div>
    </Choices>
  );
}

export function SampleFields({ draft, onChange, facets }: DraftProps & { facets: Facet[] }) {
  const numberField = (name: "size" | "overlap" | "doubtful" | "seed") => ({
    type: "number",
    required: true,
    value: draft[name],
    onChange: (event: { target: { value: string } }) => onChange({ [name]: event.target.value }),
  });
  return (
    <Card title="Sample">
      <div className="flex flex-col gap-4 px-4 pb-4">
        <Choices legend="How to draw">
          <div className="grid gap-2 sm:grid-cols-3">
            {StudyRequest.shape.sampling.unwrap().options.map((sampling) => (
              <Choice
                key={sampling}
                type="radio"
                name="sampling"
                {...SAMPLINGS[sampling]}
                checked={draft.sampling === sampling}
                onChange={() => onChange({ sampling })}
                className="rounded-lg border border-line-strong px-2.5 py-2 hover:bg-sunken has-checked:border-accent has-checked:bg-accent-soft"
              />
            ))}
          </div>
        </Choices>
        {draft.sampling === "stratified" && (
          <StrataChoices draft={draft} onChange={onChange} facets={facets} />
        )}
        <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
          <InputField
            label="Traces"
            hint="The whole sample."
            min={1}
            max={MAX_STUDY_TRACES}
            {...numberField("size")}
          />
          <InputField
            label="People per trace"
            hint="Two or more, to measure agreement."
            min={1}
            max={MAX_OVERLAP}
            {...numberField("overlap")}
          />
          <InputField
            label="Seed"
            hint="The same seed draws the same traces."
            min={0}
            {...numberField("seed")}
          />
          {draft.sampling !== "doubtful" && (
            <InputField
              label="Doubtful extras"
              hint="Mixed in, and kept out of rates."
              min={0}
              max={MAX_STUDY_TRACES}
              {...numberField("doubtful")}
            />
          )}
        </div>
      </div>
    </Card>
  );
}
