import { formatChange, formatRange } from "#components/charts/difference-text.ts";
import type { Difference } from "#lib/schema/rate.ts";
import type { ProducerResult, Scope } from "#lib/schema/rules/transfer.ts";
import type { Control } from "#lib/schema/rules/transfer-arm.ts";
import { allOf, anyOf, countOf } from "#lib/text/wording.ts";

interface Conclusion {
  headline: string;
  evidence: string;
}

const BEYOND: [Control, string][] = [
  ["generic", "a generic rule"],
  ["other", "another item's rules"],
  ["masked", "the same rules masked"],
];

function isGain({ interval }: Difference): boolean {
  return interval !== null && interval.low > 0;
}

function headlineOf(gain: Difference): string {
  if (!gain.interval) return "Too few stories to tell";
  if (isGain(gain)) return "They help";
  return gain.interval.high < 0 ? "They do harm" : "No measurable gain";
}

/** Holds a gain against the other controls, which tell good rules from any rule or a leak. */
function describeControls({ gains }: ProducerResult, scope: Scope): string[] {
  const beaten: string[] = [];
  const unbeaten: string[] = [];
  for (const [control, name] of BEYOND) {
    const gain = gains.find((one) => one.control === control)?.scopes[scope];
    if (gain?.interval) (isGain(gain) ? beaten : unbeaten).push(name);
  }
  return [
    ...(beaten.length > 0 ? [`They also beat ${allOf(beaten)}.`] : []),
    ...(unbeaten.length > 0 ? [`They do not measurably beat ${anyOf(unbeaten)}.`] : []),
  ];
}

/** What a producer's intervals say, in words. Only one that leaves out zero counts as an effect. */
export function conclusionOf(producer: ProducerResult, scope: Scope): Conclusion {
  const scopes = producer.gains.find(({ control }) => control === "none")?.scopes;
  const gain = scopes?.[scope];
  if (!scopes || !gain || gain.value === null) {
    return { headline: "Nothing to compare", evidence: "No such item has been answered." };
  }
  const size = `${formatChange(gain.value)} points over no rules (${formatRange(gain)}), on ${countOf(gain.n, "question")}.`;
  const sentences = [size];
  if (isGain(gain)) {
    sentences.push(...describeControls(producer, scope));
    if (producer.leaks.hits > 0 && !isGain(scopes.clean)) {
      sentences.push("Without the rules that name the answer, no gain is measurable.");
    }
  }
  return { headline: headlineOf(gain), evidence: sentences.join(" ") };
}
