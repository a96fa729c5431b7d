import clsx from "clsx";
import { VERDICT_TITLES, type Verdict } from "#lib/schema/record.ts";

export const VERDICT_MEANINGS: Record<Verdict, string> = {
  genuine: "It follows who saw what, gets that right, and answers from it.",
  mistaken: "It tries to follow who saw what, but gets the story or a belief wrong.",
  gap: "It works out the right belief, and then answers something else.",
  shortcut: "It answers without following who saw what.",
  unclear: "The reasoning is too muddled or broken off to tell.",
  unchecked: "The checker could not read the story or the reasoning, so it does not judge.",
  "no-reasoning": "The model was asked for no reasoning, so there is nothing to judge.",
  control: "The question asks for a fact, not for a belief.",
};

/** Each verdict's colour, and the colour of text set on it. Those that judge nothing are pale. */
export const VERDICT_COLOURS: Record<Verdict, { fill: string; text: string }> = {
  genuine: { fill: "var(--color-genuine)", text: "var(--color-card)" },
  mistaken: { fill: "var(--color-mistaken)", text: "var(--color-on-bright)" },
  gap: { fill: "var(--color-gap)", text: "var(--color-card)" },
  shortcut: { fill: "var(--color-shortcut)", text: "var(--color-on-bright)" },
  unclear: { fill: "var(--color-unclear)", text: "var(--color-on-bright)" },
  unchecked: { fill: "var(--color-line)", text: "var(--color-ink)" },
  "no-reasoning": { fill: "var(--color-sunken)", text: "var(--color-ink)" },
  control: { fill: "var(--color-card)", text: "var(--color-ink)" },
};

export function VerdictSwatch({ verdict }: { verdict: Verdict }) {
  return (
    <span
      aria-hidden
      style={{ background: VERDICT_COLOURS[verdict].fill }}
      className="inline-block size-2.5 shrink-0 rounded-xs border border-ink/20"
    />
  );
}

/** The checker's suggestion. Its dashed outline sets it apart from a person's label. */
export function VerdictChip({ verdict, className }: { verdict: Verdict; className?: string }) {
  return (
    <span
      title={`The checker's verdict. ${VERDICT_MEANINGS[verdict]}`}
      className={clsx(
        "inline-flex items-center gap-1.5 whitespace-nowrap rounded-md border border-line-strong",
        "border-dashed bg-card px-1.5 font-medium text-ink text-xs leading-5",
        className,
      )}
    >
      <VerdictSwatch verdict={verdict} />
      {VERDICT_TITLES[verdict]}
    </span>
  );
}
