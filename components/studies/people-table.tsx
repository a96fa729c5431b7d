import type { StudyDetail } from "#lib/schema/study/study.ts";
import { formatCount } from "#lib/text/wording.ts";

const WHEN = new Intl.DateTimeFormat("en", {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

export function PeopleTable({ study: { people, practice } }: { study: StudyDetail }) {
  if (people.length === 0) {
    return (
      <p className="text-muted">
        Nobody has started. People are listed here once they open the study.
      </p>
    );
  }
  return (
    <table className="w-full">
      <thead className="text-muted text-xs">
        <tr className="text-right *:pb-1 *:font-normal">
          <th className="text-left">Annotator</th>
          {practice.length > 0 && <th className="pl-2">Practice</th>}
          <th className="pl-2">Labelled</th>
          <th className="pl-2">Skipped</th>
          <th className="pl-2">Holding</th>
          <th className="pl-2 max-sm:hidden">Last label</th>
        </tr>
      </thead>
      <tbody>
        {people.map(({ annotator, practised, labelled, skipped, held, lastLabelAt }) => (
          <tr key={annotator} className="border-t text-right tabular-nums *:py-1.5">
            <th scope="row" className="wrap-anywhere text-left font-medium">
              {annotator}
            </th>
            {practice.length > 0 && (
              <td>
                {practised} of {practice.length}
              </td>
            )}
            <td className="font-medium">{formatCount(labelled)}</td>
            <td>{formatCount(skipped)}</td>
            <td>{formatCount(held)}</td>
            <td className="text-muted max-sm:hidden">
              {lastLabelAt ? WHEN.format(new Date(lastLabelAt)) : "None yet"}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
