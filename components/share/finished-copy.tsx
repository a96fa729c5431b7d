import { useQuery } from "@tanstack/react-query";
import { FileCode, FolderArchive, Link2 } from "lucide-react";
import type { ReactNode } from "react";
import { useAccessChange } from "#components/access/use-access.ts";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import { LinkPanel } from "./link-panel.tsx";
import { caveatOf, SHARES_KEY } from "./use-public-address.ts";

function Way({ use, children }: { use: string; children: ReactNode }) {
  return (
    <li className="flex items-center justify-between gap-x-4 gap-y-1 py-2 max-sm:flex-col max-sm:items-start">
      <p className="text-muted">{use}</p>
      {children}
    </li>
  );
}

interface FinishedCopyProps {
  workbench: Workbench;
  id: string;
  warnings: string[];
}

/** The three ways to hand a copy on. */
export function FinishedCopy({ workbench, id, warnings }: FinishedCopyProps) {
  const query = useQuery({ queryKey: [...SHARES_KEY, id], queryFn: () => workbench.getShare(id) });
  const linking = useAccessChange(() => workbench.linkShare(id));
  if (query.isError) return <ErrorState error={query.error} onRetry={query.refetch} />;
  if (!query.data) return <LoadingState what="the copy" />;
  const { title, hasSingleFile, link } = query.data;
  const wide = `${buttonClass()} sm:w-40`;

  return (
    <div className="flex flex-col gap-2">
      <p role="status" className="wrap-anywhere font-semibold">
        “{title}” is ready.
      </p>
      {warnings.map((warning) => (
        <Notice key={warning}>{warning}</Notice>
      ))}
      <ul className="divide-y">
        <Way use="For any file host, such as GitHub Pages.">
          <a download href={workbench.shareDownloadUrl(id, "zip")} className={wide}>
            <FolderArchive aria-hidden size={14} />
            Download site
          </a>
        </Way>
        {hasSingleFile && (
          <Way use="Opens from disk, with the network off.">
            <a download href={workbench.shareDownloadUrl(id, "html")} className={wide}>
              <FileCode aria-hidden size={14} />
              Download one file
            </a>
          </Way>
        )}
        <Way use="Served from here, until you revoke it under Access.">
          {!link && (
            <Button
              className="sm:w-40"
              disabled={linking.isPending}
              onClick={() => linking.mutate()}
            >
              <Link2 aria-hidden size={14} />
              Make a link
            </Button>
          )}
        </Way>
      </ul>
      {linking.error && <Problem>{linking.error.message}</Problem>}
      {link && <LinkPanel address={link} caveat={caveatOf(link)} />}
    </div>
  );
}
