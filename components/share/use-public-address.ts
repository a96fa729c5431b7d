import { skipToken, useQuery } from "@tanstack/react-query";
import { ACCESS_KEY } from "#components/access/use-access.ts";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import type { Share } from "#lib/schema/share.ts";

export const SHARES_KEY = [ACCESS_KEY, "shares"];

export interface PublicAddress {
  /** `null` for a file on disk that does not know where its site is. */
  address: string | null;
  /** Why another person's phone may not open it. */
  caveat: string | null;
}

const ON_DISK =
  "This is a file on your disk. Send the file itself, or share it again with the address of its site.";
const NEEDS_SIGN_IN = "This address needs a sign-in. Share makes a link that needs none.";
const ONLY_HERE =
  "This address works only on this machine. For an audience, put the site on a web host, or start tomscope with --host or --url.";

export function caveatOf(address: string): string | null {
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(address).hostname);
  return isLoopback ? ONLY_HERE : null;
}

export function useLinkedShares(): { data: Share[] | undefined; error: Error | null } {
  const workbench = useOwnersWorkbench();
  return useQuery({
    queryKey: SHARES_KEY,
    queryFn: workbench ? () => workbench.listShares() : skipToken,
  });
}

/** Where somebody else can open a view. On a server, a tour's latest link is the better way in. */
export function usePublicAddress(view: string, tour?: string): PublicAddress {
  const { site } = useSource();
  const shared = useLinkedShares().data?.findLast(({ tours }) => tour && tours.includes(tour));
  const ofSite = location.protocol === "file:" ? site?.url : location.href;
  const base = site ? ofSite : shared?.link;
  if (site && !base) return { address: null, caveat: ON_DISK };
  const { href } = base ? new URL(`#${view}`, base) : new URL(view, location.href);
  return { address: href, caveat: caveatOf(href) ?? (base ? null : NEEDS_SIGN_IN) };
}
