import { useEffect } from "react";
import { useSource } from "#components/providers/source.tsx";

/** Names the browser's tab, and with it bookmarks and history. */
export function useTitle(title: string | undefined): void {
  const whole = useSource().site?.title ?? "tomscope";
  useEffect(() => {
    if (title !== undefined) document.title = title === whole ? title : `${title} · ${whole}`;
  }, [title, whole]);
}
