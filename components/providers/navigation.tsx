"use client";

import { type ComponentProps, type ComponentType, createContext, useContext } from "react";

export type LinkProps = ComponentProps<"a"> & { href: string };

/** Next's router in the app, the address's hash in a static copy. Addresses look alike in both. */
export interface Navigation {
  pathname: string;
  params: URLSearchParams;
  navigate(href: string, options?: { replace?: boolean }): void;
  Link: ComponentType<LinkProps>;
}

export const NavigationContext = createContext<Navigation | null>(null);

export function useNavigation(): Navigation {
  const navigation = useContext(NavigationContext);
  if (!navigation) throw new Error("No navigation provider is above this component.");
  return navigation;
}

export function Link(props: LinkProps) {
  const navigation = useNavigation();
  return <navigation.Link {...props} />;
}

export function withParams(pathname: string, params: URLSearchParams): string {
  const query = params.toString();
  return query === "" ? pathname : `${pathname}?${query}`;
}

/** One value of the address's query, as state. `null` removes it. */
export function useParam(name: string): [string | null, (value: string | null) => void] {
  const { pathname, params, navigate } = useNavigation();

  function setValue(value: string | null): void {
    const next = new URLSearchParams(params);
    if (value === null) next.delete(name);
    else next.set(name, value);
    navigate(withParams(pathname, next), { replace: true });
  }

  return [params.get(name), setValue];
}
