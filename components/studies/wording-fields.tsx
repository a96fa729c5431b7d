import { InputField, TextAreaField } from "#components/ui/field.tsx";
import {
  MAX_INSTRUCTIONS_LENGTH,
  MAX_STUDY_NAME_LENGTH,
  type StudyRequest,
} from "#lib/schema/study/study.ts";

export type Wording = Pick<StudyRequest, "name" | "instructions">;

interface WordingFieldsProps {
  wording: Wording;
  onChange: (change: Partial<Wording>) => void;
}

export function WordingFields({ wording, onChange }: WordingFieldsProps) {
  return (
    <>
      <InputField
        label="Name"
        hint="Keep the names of models out of this, and out of all that you write below."
        required
        maxLength={MAX_STUDY_NAME_LENGTH}
        value={wording.name}
        onChange={(event) => onChange({ name: event.target.value })}
      />
      <TextAreaField
        label="Instructions"
        hint="Optional. The five labels are always explained, with examples, below your text."
        rows={4}
        maxLength={MAX_INSTRUCTIONS_LENGTH}
        value={wording.instructions}
        onChange={(event) => onChange({ instructions: event.target.value })}
      />
    </>
  );
}
