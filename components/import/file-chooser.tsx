import clsx from "clsx";
import { Upload } from "lucide-react";
import type { ChangeEvent } from "react";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { chosenFiles, type Selection } from "./dropped-files.ts";

const CHOICE_CLASS = `${LINK_CLASS} relative cursor-pointer rounded font-semibold text-ink outline-accent has-focus-visible:outline-2`;

interface FileChooserProps {
  hasFiles: boolean;
  onFiles: (selection: Promise<Selection>) => void;
}

export function FileChooser({ hasFiles, onFiles }: FileChooserProps) {
  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    onFiles(Promise.resolve([...(target.files ?? [])]).then(chosenFiles));
    // Otherwise choosing the same file again, once mended, would do nothing.
    target.value = "";
  }

  return (
    <div
      className={clsx(
        "flex items-center gap-2 text-muted",
        hasFiles
          ? "text-xs"
          : "justify-center rounded-lg border border-line-strong border-dashed px-4 py-10",
      )}
    >
      <Upload aria-hidden size={hasFiles ? 14 : 16} className="shrink-0" />
      <p>
        <label className={CHOICE_CLASS}>
          {hasFiles ? "Add files" : "Choose files"}
          <input type="file" multiple onChange={choose} className="sr-only" />
        </label>{" "}
        or{" "}
        <label className={CHOICE_CLASS}>
          a folder
          <input type="file" {...{ webkitdirectory: "" }} onChange={choose} className="sr-only" />
        </label>
        , or drop them on any page.
      </p>
    </div>
  );
}
