import { MarkIcon } from "#components/labels/mark-icon.tsx";
import { MARK_TITLES, type PartFlag } from "#components/labels/marks.ts";
import type { Choice } from "../focus.ts";

/** In the colour of people's labels, so that they are not taken for the checker's findings. */
export function PersonFlags({ flags = [], part, index }: Choice & { flags?: PartFlag[] }) {
  return flags
    .filter((flag) => flag.part === part && flag.index === index)
    .map(({ kind, author }) => (
      <p
        key={kind + author}
        className="mt-1 flex w-fit select-none items-center gap-1.5 rounded-full border border-accent px-2 py-0.5 font-medium font-sans text-accent text-xs"
      >
        <MarkIcon kind={kind} />
        {MARK_TITLES[kind]}, marked by {author}
      </p>
    ));
}
