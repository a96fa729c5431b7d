import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigation } from "#components/providers/navigation.tsx";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { toFailure } from "#lib/schema/errors.ts";
import type { Deletion } from "#lib/schema/manage.ts";
import type { Named } from "#lib/schema/named.ts";
import { countOf } from "#lib/text/wording.ts";
import { NOUNS, type Target } from "./target.ts";

const MOST_NAMED = 6;

function namesOf(list: Named[]): string {
  const names = list.slice(0, MOST_NAMED).map(({ name }) => `“${name}”`);
  const rest = list.length > names.length ? ` and ${list.length - names.length} more` : "";
  return names.join(", ") + rest;
}

function describeLabels({ labels, people }: Deletion): string {
  return `${countOf(labels, "label")} by ${countOf(people, "person", "people")}`;
}

function Losses({ deletion, target }: { deletion: Deletion; target: Target }) {
  const besides = (list: Named[]): Named[] => list.filter(({ id }) => id !== target.id);
  const runs = besides(deletion.runs);
  const datasets = besides(deletion.datasets);
  const studies = besides(deletion.studies);
  const isStudy = target.kind === "studies";
  const lines: [isLost: boolean, what: string, detail: string][] = [
    [target.kind === "datasets", "Its questions and stories", "unless another dataset has them"],
    [
      deletion.givenEvents > 0,
      `The events of ${countOf(deletion.givenEvents, "story", "stories")}`,
      "proposed by a model or edited",
    ],
    [
      runs.length > 0,
      countOf(runs.length, target.kind === "runs" ? "dependent run" : "run"),
      namesOf(runs),
    ],
    [datasets.length > 0, countOf(datasets.length, "dataset"), namesOf(datasets)],
    [
      deletion.trainings.length > 0,
      `${countOf(deletion.trainings.length, "training")}, with weights and checkpoints`,
      namesOf(deletion.trainings),
    ],
    [deletion.tours.length > 0, countOf(deletion.tours.length, "tour"), namesOf(deletion.tours)],
    [deletion.traces > 0, countOf(deletion.traces, "trace"), ""],
    [studies.length > 0, countOf(studies.length, "study", "studies"), namesOf(studies)],
    [isStudy, "Its sample, invites and tokens", "the traces themselves stay"],
    [deletion.labels > 0, describeLabels(deletion), "with their notes and history"],
    [deletion.labels === 0, "No labels", "nobody has given one"],
  ];
  return (
    <ul aria-label="What will be deleted" className="divide-y rounded-lg border">
      {lines
        .filter(([isLost]) => isLost)
        .map(([, what, detail]) => (
          <li key={what} className="wrap-anywhere px-3 py-2">
            <span className="mr-1 font-semibold">{what}</span>{" "}
            <span className="text-muted">{detail}</span>
          </li>
        ))}
    </ul>
  );
}

interface DeleteDialogProps extends Target {
  /** Where to go once it is gone. */
  afterwards: string;
  onClose: () => void;
}

export function DeleteDialog({ afterwards, onClose, ...target }: DeleteDialogProps) {
  const { workbench, kind, id, name } = target;
  const queryClient = useQueryClient();
  const { navigate } = useNavigation();
  const preview = useQuery({
    queryKey: ["deletion", kind, id],
    queryFn: () => workbench.previewDeletion(kind, id),
    gcTime: 0,
  });
  // Consent is to a number, so it lapses when another label arrives.
  const [agreedTo, setAgreedTo] = useState(0);
  const remove = useMutation({
    mutationFn: () => workbench.delete(kind, id, agreedTo),
    onError: () => preview.refetch(),
    onSuccess: async () => {
      onClose();
      navigate(afterwards, { replace: true });
      await queryClient.invalidateQueries();
    },
  });

  const deletion = preview.data;
  const isAgreed = deletion?.labels === agreedTo;
  const isOutdated = remove.isError && toFailure(remove.error).code === "conflict";
  const error = isOutdated ? preview.error : (remove.error ?? preview.error);
  const copy =
    kind === "studies"
      ? workbench.studyExportUrl(id, "jsonl")
      : workbench.exportUrl(
          "archive",
          deletion?.runs.map((run) => run.id),
        );
  return (
    <Dialog
      title={kind === "demo" ? "Remove the demo?" : `Delete “${name}”?`}
      description={`All of this goes with the ${NOUNS[kind]}, and cannot be brought back.`}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        {preview.isPending && <p role="status">Counting…</p>}
        {deletion && <Losses deletion={deletion} target={target} />}
        {deletion && deletion.keptExperiments.length > 0 && (
          <Notice>
            Its rules were given to {namesOf(deletion.keptExperiments)}. Those results stay, but can
            no longer be traced to where the rules were written.
          </Notice>
        )}
        {deletion?.obstacle && <Problem>{deletion.obstacle}</Problem>}
        {error && <Problem>{error.message}</Problem>}
        {deletion && !deletion.obstacle && isOutdated && !isAgreed && (
          <Problem>The labels have changed since you were asked, so nothing was deleted.</Problem>
        )}
        {deletion && !deletion.obstacle && (deletion.labels > 0 || !isAgreed) && (
          <label className="flex cursor-pointer items-center gap-2">
            <input
              type="checkbox"
              checked={isAgreed}
              onChange={() => setAgreedTo(isAgreed ? 0 : deletion.labels)}
              className="size-4 shrink-0 accent-accent"
            />
            Delete {describeLabels(deletion)} for good
          </label>
        )}
        <div className="mt-2 flex flex-wrap items-center justify-end gap-2">
          {deletion && deletion.traces + deletion.labels > 0 && (
            <a download href={copy} className={`${LINK_CLASS} mr-auto text-muted max-sm:w-full`}>
              Download a copy first
            </a>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button
            tone="danger"
            disabled={!isAgreed || Boolean(deletion?.obstacle) || remove.isPending}
            onClick={() => remove.mutate()}
          >
            Delete {NOUNS[kind]}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
