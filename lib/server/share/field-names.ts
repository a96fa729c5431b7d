// What a field's name says of it, in any letter case and with any separators.

const SECRET = [
  /\b(secrets?|passw(or)?d|authorization|cookies?|credentials?|apikey)\b/,
  /\btoken$/,
  /\b(api|access|private|auth|subscription|wandb|openai|anthropic|openrouter|azure|hf) key\b/,
];
const PERSON =
  /^(annotator|rater|labell?er|reviewer|worker|coder|annotated by)s?( (id|name|email|\d+))*$/;
const REMARK = /\b(note|comment|remark)s?( \d+)?$/;

function inWords(name: string): string {
  return name
    .replace(/(?<=[a-z])(?=[A-Z\d])/g, " ")
    .replace(/[\W_]+/g, " ")
    .trim()
    .toLowerCase();
}

export function namesSecret(field: string): boolean {
  const words = inWords(field);
  return SECRET.some((pattern) => pattern.test(words));
}

/** An imported sheet of earlier labels has its annotators and their notes as columns. */
export function isPrivateColumn(column: string, kept: { names: boolean; notes: boolean }): boolean {
  const words = inWords(column);
  return (
    namesSecret(column) ||
    (!kept.names && PERSON.test(words)) ||
    (!kept.notes && REMARK.test(words))
  );
}
