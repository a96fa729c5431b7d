"use client";

import NextLink from "next/link";
import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useCallback, useMemo, useSyncExternalStore } from "react";
import { ImportProvider } from "#components/import/import-provider.tsx";
import {
  type LinkProps,
  type Navigation,
  NavigationContext,
} from "#components/providers/navigation.tsx";
import { SourceProvider } from "#components/providers/source.tsx";
import { Shell } from "#components/shell/shell.tsx";
import { createLiveSource } from "#lib/client/live-source.ts";

const source = createLiveSource();

const TRACE_PAGE = /^\/traces\/[^/]+$/;

const SERVER_RENDERED = "/traces";

const neverChanges = () => () => {};

/** Screens read all they need from the address, so within one the server has nothing to add. */
function staysOnScreen(href: string): boolean {
  const from = window.location.pathname;
  const to = new URL(href, window.location.href).pathname;
  return from === to || (TRACE_PAGE.test(from) && TRACE_PAGE.test(to));
}

/** Next watches the History API, and updates its hooks without a request. */
function changeAddress(href: string, replace = false): void {
  if (replace) window.history.replaceState(null, "", href);
  else window.history.pushState(null, "", href);
}

function AppLink(props: LinkProps) {
  function skipServer(event: { preventDefault(): void }): void {
    if (!staysOnScreen(props.href)) return;
    event.preventDefault();
    changeAddress(props.href);
  }

  // Lists and charts hold hundreds of links, and each prefetch would be a request.
  const isFixedPage = !props.href.includes("?") && !TRACE_PAGE.test(props.href);
  return <NextLink {...props} prefetch={isFixedPage} onNavigate={skipServer} />;
}

function NavigationProvider({ children }: { children: ReactNode }) {
  const router = useRouter();
  const pathname = usePathname();
  const query = useSearchParams().toString();

  const navigate = useCallback<Navigation["navigate"]>(
    (href, options) => {
      if (staysOnScreen(href)) changeAddress(href, options?.replace);
      else if (options?.replace) router.replace(href);
      else router.push(href);
    },
    [router],
  );
  const navigation = useMemo<Navigation>(
    () => ({ pathname, params: new URLSearchParams(query), navigate, Link: AppLink }),
    [pathname, query, navigate],
  );

  const isLive = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  // Other screens have no data yet, and their controls would not work.
  if (!isLive && pathname !== SERVER_RENDERED) return null;
  return <NavigationContext value={navigation}>{children}</NavigationContext>;
}

export function Providers({ children }: { children: ReactNode }) {
  return (
    <SourceProvider source={source}>
      <NavigationProvider>
        <Shell>
          <ImportProvider>{children}</ImportProvider>
        </Shell>
      </NavigationProvider>
    </SourceProvider>
  );
}
