import { type ReactNode, useMemo, useSyncExternalStore } from "react";
import {
  type LinkProps,
  type Navigation,
  NavigationContext,
} from "#components/providers/navigation.tsx";

import { useSource } from "#components/providers/source.tsx";

function subscribe(onChange: () => void): () => void {
  window.addEventListener("hashchange", onChange);
  return () => window.removeEventListener("hashchange", onChange);
}

function navigate(href: string, options?: { replace?: boolean }): void {
  if (options?.replace) window.location.replace(`#${href}`);
  else window.location.hash = href;
}

/** A link to a page that the copy does not hold is plain text. */
function HashLink({ href, ...props }: LinkProps) {
  const path = href.replace(/(?<=^\/traces)\/.*|\?.*/, "");
  if (useSource().site?.pages.includes(path)) return <a href={`#${href}`} {...props} />;
  return (
    <a {...props} role="link" aria-disabled style={{ ...props.style, textDecoration: "none" }} />
  );
}

/** Keeps the address after "#", which works from disk and under any path of any host. */
export function HashNavigation({ home, children }: { home: string; children: ReactNode }) {
  const hash = useSyncExternalStore(subscribe, () => window.location.hash);
  const navigation = useMemo<Navigation>(() => {
    const url = new URL(hash.startsWith("#/") ? hash.slice(1) : home, "http://static.invalid");
    return { pathname: url.pathname, params: url.searchParams, navigate, Link: HashLink };
  }, [hash, home]);
  return <NavigationContext value={navigation}>{children}</NavigationContext>;
}
