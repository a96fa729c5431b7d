import { useMutation, useQuery } from "@tanstack/react-query";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Problem } from "#components/ui/problem.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { Person } from "#lib/schema/access/access.ts";
import { countOf } from "#lib/text/wording.ts";
import { CopyField } from "../ui/copy-field.tsx";
import { AccessList, EntryTitle } from "./access-list.tsx";
import { EndButton } from "./end-button.tsx";
import { ACCESS_KEY, WATCHED } from "./use-access.ts";
import { formatDay, ROLE_TITLES } from "./words.ts";

interface PersonProps {
  person: Person;
  workbench: Workbench;
}

function SignInLinkButton({ person, workbench }: PersonProps) {
  const { id, name, hasAccess, createdAt } = person;
  const link = useMutation({ mutationFn: () => workbench.createSignInLink(id) });
  const afterwards =
    hasAccess || createdAt === null
      ? ""
      : " Their access has ended, so they will then need a new invite.";
  return (
    <>
      <Button aria-label={`Sign-in link for ${name}`} onClick={() => link.mutate()}>
        Sign-in link
      </Button>
      {(link.data || link.error) && (
        <Dialog
          title={`Sign-in link for ${name}`}
          description={`Whoever opens it becomes ${name} on that device, so send it to nobody else.${afterwards}`}
          onClose={link.reset}
        >
          {link.error && <Problem>{link.error.message}</Problem>}
          {link.data && (
            <>
              <CopyField label="Link" value={link.data.url} />
              <p className="mt-2 text-muted text-xs">
                It works once, until {formatDay(link.data.expiresAt)}, and replaces any earlier one.
              </p>
            </>
          )}
        </Dialog>
      )}
    </>
  );
}

function standingOf({ studies, hasAccess, createdAt }: Person): string[] {
  const names = studies.map((study) => study.name);
  if (createdAt === null) return [...names, "No account here: send them a sign-in link"];
  return hasAccess ? names : ["Access ended"];
}

function PersonEntry({ person, workbench }: PersonProps) {
  const { id, name, role, hasAccess } = person;
  return (
    <>
      <EntryTitle title={name} facts={[ROLE_TITLES[role], ...standingOf(person)]} />
      {role !== "owner" && hasAccess && (
        <EndButton
          verb="Remove"
          subject={name}
          consequence="They lose access on every device, and their labels stay. An invite that they still hold works under another name until you revoke it."
          end={() => workbench.removePerson(id)}
        />
      )}
      <SignInLinkButton person={person} workbench={workbench} />
    </>
  );
}

export function PeopleCard({ workbench }: { workbench: Workbench }) {
  const { data, error } = useQuery({
    queryKey: [ACCESS_KEY, "people"],
    queryFn: () => workbench.listPeople(),
    ...WATCHED,
  });
  return (
    <Card title="People" aside={data && countOf(data.length, "person", "people")}>
      <AccessList entries={data} error={error}>
        {(person) => <PersonEntry person={person} workbench={workbench} />}
      </AccessList>
    </Card>
  );
}
