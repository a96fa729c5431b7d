import { useQuery } from "@tanstack/react-query";
import { type FormEvent, useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { InputField, SelectField } from "#components/ui/field.tsx";
import { Problem } from "#components/ui/problem.tsx";
import type { Workbench } from "#lib/client/source.ts";
import { MAX_NAME_LENGTH } from "#lib/schema/access/access.ts";
import { Role } from "#lib/schema/access/viewer.ts";
import { CopyField } from "../ui/copy-field.tsx";
import { ACCESS_KEY, useAccessChange } from "./use-access.ts";
import { ROLE_POWERS, ROLE_TITLES } from "./words.ts";

interface NewTokenDialogProps {
  workbench: Workbench;
  onClose: () => void;
}

export function NewTokenDialog({ workbench, onClose }: NewTokenDialogProps) {
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("viewer");
  const [chosenStudy, setChosenStudy] = useState<string>();
  const { data: studies = [] } = useQuery({
    queryKey: [ACCESS_KEY, "studies"],
    queryFn: () => workbench.listStudies(),
  });
  const study = role === "annotator" ? (chosenStudy ?? studies[0]?.id) : undefined;
  const roles = Role.options.filter((one) => one !== "annotator" || studies.length > 0);
  const create = useAccessChange(() => workbench.createToken({ name, role, study }));

  function submit(event: FormEvent): void {
    event.preventDefault();
    create.mutate();
  }

  if (create.data) {
    return (
      <Dialog
        title="Your new token"
        description="Copy it now: it is not shown again."
        onClose={onClose}
      >
        <CopyField label="Token" value={create.data.token} />
        <pre className="wrap-anywhere mt-3 whitespace-pre-wrap rounded-lg bg-sunken px-3 py-2 text-xs">
          {`curl -H "Authorization: Bearer $TOKEN" ${window.location.origin}/api/v1/viewer`}
        </pre>
      </Dialog>
    );
  }
  return (
    <Dialog title="New token" description="Lets a script use the API." onClose={onClose}>
      <form onSubmit={submit} className="flex flex-col gap-4">
        <InputField
          label="Name"
          hint={role === "annotator" ? "It signs the script's labels." : "Say what it is for."}
          required
          maxLength={MAX_NAME_LENGTH}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <SelectField
          label="Role"
          hint={ROLE_POWERS[role]}
          value={role}
          onChange={(event) => setRole(Role.parse(event.target.value))}
        >
          {roles.map((one) => (
            <option key={one} value={one}>
              {ROLE_TITLES[one]}
            </option>
          ))}
        </SelectField>
        {role === "annotator" && (
          <SelectField
            label="Study"
            value={study}
            onChange={(event) => setChosenStudy(event.target.value)}
          >
            {studies.map((one) => (
              <option key={one.id} value={one.id}>
                {one.name}
              </option>
            ))}
          </SelectField>
        )}
        {create.error && <Problem>{create.error.message}</Problem>}
        <Button type="submit" tone="primary" className="self-end" disabled={create.isPending}>
          Make token
        </Button>
      </form>
    </Dialog>
  );
}
