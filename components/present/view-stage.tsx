import { useMemo, useState } from "react";
import {
  type Navigation,
  NavigationContext,
  useNavigation,
} from "#components/providers/navigation.tsx";
import { ViewScreen } from "#components/share/view-screen.tsx";
import { RevealedContext } from "#components/trace/revealed.ts";
import { splitAddress } from "#components/ui/use-eager-address.ts";
import { ALL_REVEALED } from "./beats.ts";

/** Any other screen, at an address of its own. Changes within it stay on the stage. */
export function ViewStage({ view }: { view: string }) {
  const outer = useNavigation();
  const [address, setAddress] = useState(view);
  const navigation = useMemo((): Navigation => {
    const { pathname, params } = splitAddress(address);
    const navigate: Navigation["navigate"] = (href, options) => {
      if (splitAddress(href).pathname === pathname) setAddress(href);
      else outer.navigate(href, options);
    };
    return { pathname, params, navigate, Link: outer.Link };
  }, [address, outer]);

  return (
    <NavigationContext value={navigation}>
      <RevealedContext value={ALL_REVEALED}>
        <div data-stage className="flex min-h-0 flex-1 flex-col">
          <ViewScreen />
        </div>
      </RevealedContext>
    </NavigationContext>
  );
}
