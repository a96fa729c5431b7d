import { skipToken, useQuery } from "@tanstack/react-query";
import { isLoopbackLink } from "#components/access/loopback.ts";
import { ACCESS_KEY } from "#components/access/use-access.ts";
import { withParams } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { splitAddress } from "#components/ui/use-eager-address.ts";
import { bareView } from "#lib/query/traces/bare-view.ts";
import type { Share } from "#lib/schema/share/share.ts";

export const SHARES_KEY = [ACCESS_KEY, "shares"];

export interface PublicAddress {
  /** `null` for a file on disk that does not know where its site is. */
  address: string | null;
  /** Why another person's phone may not open it. */
  caveat: string | null;
}

const ON_DISK =
  "This file has no web address for a code to lead to. Send the file itself, or make the copy again with the address where its site will be.";
const NEEDS_SIGN_IN = "This address needs a sign-in. Share makes a link that needs none.";
const OUTDATED =
  "The tour's link is older than this stop, so this address needs a sign-in. Share the tour again.";
const ONLY_HERE =
  "This address works only on this machine. For an audience, put the site on a web host, or start tomscope with --host or --url.";

export function caveatOf(address: string): string | null {
  return isLoopbackLink(address) ? ONLY_HERE : null;
}

export function useLinkedShares(): { data: Share[] | undefined; error: Error | null } {
  const workbench = useOwnersWorkbench();
  return useQuery({
    queryKey: SHARES_KEY,
    queryFn: workbench ? () => workbench.listShares() : skipToken,
  });
}

export interface PlaceInTour {
  tour: string;
  stop: number;
  /** Of that stop. */
  view: string;
}

/** A link's tour may have had other stops when it was made. `null` if it lacks this one. */
function withLinkedStop(address: string, views: string[], place: PlaceInTour): string | null {
  const view = bareView(place.view);
  const stop = views[place.stop] === view ? place.stop : views.indexOf(view);
  if (stop === -1) return null;
  const { pathname, params } = splitAddress(address);
  params.set("stop", String(stop + 1));
  return withParams(pathname, params);
}

function inCopy(view: string, base: string): PublicAddress {
  const { href } = new URL(`#${view}`, base);
  return { address: href, caveat: caveatOf(href) };
}

/** Where somebody else can open a view. On a server, a tour's latest link is the better way in. */
export function usePublicAddress(view: string, place?: PlaceInTour): PublicAddress {
  const { site } = useSource();
  const shared = useLinkedShares().data?.findLast(({ tours }) => place && place.tour in tours);
  if (site) {
    const base = location.protocol === "file:" ? site.url : location.href;
    return base ? inCopy(view, base) : { address: null, caveat: ON_DISK };
  }
  const linked = place && withLinkedStop(view, shared?.tours[place.tour] ?? [], place);
  if (linked && shared?.link) return inCopy(linked, shared.link);
  const { href } = new URL(view, location.href);
  return { address: href, caveat: shared ? OUTDATED : (caveatOf(href) ?? NEEDS_SIGN_IN) };
}
