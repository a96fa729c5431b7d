import { Kbd } from "./kbd.tsx";

export type KeyGuide = [keys: string[], does: string][];

export function KeyList({ keys: guide }: { keys: KeyGuide }) {
  return (
    <dl className="gap-8 sm:columns-2">
      {guide.map(([keys, does]) => (
        <div key={does} className="flex break-inside-avoid items-center gap-3 py-1">
          <dt className="flex w-16 shrink-0 gap-1">
            {keys.map((key) => (
              <Kbd key={key}>{key}</Kbd>
            ))}
          </dt>
          <dd>{does}</dd>
        </div>
      ))}
    </dl>
  );
}
