import { useLinkedShares } from "#components/share/use-public-address.ts";
import { Card } from "#components/ui/card.tsx";
import type { Workbench } from "#lib/client/source.ts";
import { countOf } from "#lib/text/wording.ts";
import { CopyField } from "../ui/copy-field.tsx";
import { AccessList, EntryTitle } from "./access-list.tsx";
import { EndButton } from "./end-button.tsx";
import { formatDay } from "./words.ts";

export function SharedLinksCard({ workbench }: { workbench: Workbench }) {
  const { data, error } = useLinkedShares();
  return (
    <Card title="Read-only links">
      <AccessList
        entries={data}
        error={error}
        whenEmpty="None yet. Share, on a trace, a chart or a tour, makes one that needs no sign-in."
      >
        {({ id, title, traces, link, createdAt }) => (
          <>
            <EntryTitle
              title={title}
              facts={[countOf(traces, "trace"), `Made ${formatDay(createdAt)}`]}
            />
            <EndButton
              verb="Revoke"
              subject={title}
              consequence="The link stops working at once, and its copy is deleted."
              end={() => workbench.deleteShare(id)}
            />
            <div className="flex basis-full">
              <CopyField label={`Link to ${title}`} value={link ?? ""} />
            </div>
          </>
        )}
      </AccessList>
    </Card>
  );
}
