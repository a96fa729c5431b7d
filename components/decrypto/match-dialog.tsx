import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type SyntheticEvent, useState } from "react";
import { useDatasets } from "#components/datasets/use-datasets.ts";
import { modelRequest } from "#components/models/model-form.ts";
import { useModels } from "#components/models/use-models.ts";
import { useNavigation } from "#components/providers/navigation.tsx";
import { runsOfDataset } from "#components/runs/addresses.ts";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { InputField, SelectField } from "#components/ui/field.tsx";
import { Problem } from "#components/ui/problem.tsx";
import type { Workbench } from "#lib/client/source.ts";
import { DEFAULT_EMBEDDING_MODEL, MatchRequest, Role } from "#lib/schema/decrypto.ts";
import { parseRequest } from "#lib/schema/errors.ts";
import { BASELINE_SEAT, PlayerField, type Seat } from "./player-field.tsx";

const ROLES: Record<Role, { label: string; hint: string }> = {
  encoder: {
    label: "Encoder",
    hint: "Hints at a code. A language model is also asked what the interceptor will guess.",
  },
  decoder: { label: "Decoder", hint: "Knows the keywords, and guesses the code." },
  interceptor: {
    label: "Interceptor",
    hint: "Knows only earlier hints. A language model is also shown the keywords, and asked what it believed before.",
  },
};

export function MatchDialog({ workbench, onClose }: { workbench: Workbench; onClose: () => void }) {
  const { navigate } = useNavigation();
  const client = useQueryClient();
  const catalogue = useModels(workbench).data;
  const recorded = useDatasets(workbench).data?.filter(
    ({ hasGames, archived }) => hasGames && !archived,
  );
  const [seats, setSeats] = useState({
    encoder: BASELINE_SEAT,
    decoder: BASELINE_SEAT,
    interceptor: BASELINE_SEAT,
  });

  function playerOf({ taker, form }: Seat): object {
    if (taker === "model") return { kind: taker, ...modelRequest(form, catalogue) };
    return taker === "embedding" ? { kind: taker } : { kind: "recorded", dataset: taker };
  }

  const start = useMutation({
    mutationFn: (fields: FormData) => {
      const players = Role.options.map((role) => [role, playerOf(seats[role])]);
      const numbers = ["games", "seed"].map((name) => [name, Number(fields.get(name))]);
      const wanted = {
        ...Object.fromEntries([...players, ...numbers]),
        strategy: fields.get("strategy"),
      };
      return workbench.startMatch(parseRequest(MatchRequest, wanted));
    },
    onSuccess: async (run) => {
      await client.invalidateQueries();
      onClose();
      navigate(runsOfDataset(run.dataset.id));
    },
  });

  function submit(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    start.mutate(new FormData(event.currentTarget));
  }

  return (
    <Dialog
      title="Play Decrypto"
      description="Two players pass codes as hints, and a third tries to intercept them. Every move becomes a trace."
      onClose={onClose}
    >
      <form onSubmit={submit} className="flex flex-col gap-3">
        {Role.options.map((role) => (
          <PlayerField
            key={role}
            workbench={workbench}
            {...ROLES[role]}
            recorded={role === "encoder" ? recorded : []}
            seat={seats[role]}
            onChange={(seat) => setSeats({ ...seats, [role]: seat })}
          />
        ))}
        <div className="grid grid-cols-[1fr_1fr_2fr] gap-3">
          <InputField label="Games" name="games" type="number" required min={1} defaultValue={8} />
          <InputField label="Seed" name="seed" type="number" required min={0} defaultValue={0} />
          <SelectField label="Language models" name="strategy">
            <option value="think">Think, then answer</option>
            <option value="direct">Answer at once</option>
          </SelectField>
        </div>
        <p className="text-muted text-xs">
          The baseline downloads {DEFAULT_EMBEDDING_MODEL} (90 MB). It only plays, and takes no
          test.
        </p>
        {start.error && <Problem>{start.error.message}</Problem>}
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" tone="primary" disabled={start.isPending}>
            Play
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
