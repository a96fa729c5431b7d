import type { ReactNode } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { rowsOfDataset, tracesOfRun } from "#components/runs/addresses.ts";
import { Card } from "#components/ui/card.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import type { Training } from "#lib/schema/training/training.ts";
import { countOf } from "#lib/text/wording.ts";
import { trainingPage } from "./addresses.ts";
import { formatDuration } from "./training-text.ts";

function link(href: string, text: string): ReactNode {
  return (
    <Link href={href} className={LINK_CLASS}>
      {text}
    </Link>
  );
}

function factsOf({ id, settings, dataset, seconds, hardware }: Training): [string, ReactNode][] {
  const { method, warmStart, learnFrom, batch, group, loraRank } = settings;
  const isGrpo = method === "grpo";
  const isTaughtByRun = learnFrom !== undefined && !["gold", "reference"].includes(learnFrom);
  return [
    ["Model", settings.model],
    ["Warm start", warmStart && link(trainingPage(warmStart), "The training before this one")],
    ["Dataset", link(rowsOfDataset(dataset.id), dataset.name)],
    ["Learns from", isTaughtByRun && link(tracesOfRun(learnFrom), "A run's right answers")],
    ["Each step", countOf(batch, "question") + (isGrpo ? `, ${group} rollouts each` : "")],
    ["Weights", loraRank > 0 ? `LoRA, rank ${loraRank}` : "All"],
    ["Learning rate", String(settings.learningRate)],
    ["Sampling", isGrpo && `Temperature ${settings.temperature}, KL weight ${settings.kl}`],
    ["Prompt", `${settings.prompt}, for up to ${countOf(settings.maxTokens, "token")}`],
    ["Seed", String(settings.seed)],
    ["Cost", hardware && `${formatDuration(seconds)} on ${hardware}`],
    ["Training id", id],
  ];
}

export function SettingsCard({ training }: { training: Training }) {
  return (
    <Card title="Settings">
      <dl className="grid gap-x-6 gap-y-2.5 px-4 pb-4 sm:grid-cols-2 lg:grid-cols-4">
        {factsOf(training)
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <div key={name}>
              <dt className="text-muted text-xs">{name}</dt>
              <dd className="wrap-anywhere">{value}</dd>
            </div>
          ))}
      </dl>
    </Card>
  );
}
