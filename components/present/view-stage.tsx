import { type MouseEvent, useMemo, useState } from "react";
import {
  type LinkProps,
  type Navigation,
  NavigationContext,
  useNavigation,
} from "#components/providers/navigation.tsx";
import { ViewScreen } from "#components/share/view-screen.tsx";
import { RevealedContext } from "#components/trace/revealed.ts";
import { splitAddress } from "#components/ui/use-eager-address.ts";
import { ALL_REVEALED } from "./beats.ts";

/** The app's links, except that one to the screen on the stage stays there. */
function stagedLink(Link: Navigation["Link"]): Navigation["Link"] {
  return function StagedLink(props: LinkProps) {
    const { pathname, navigate } = useNavigation();
    function follow(event: MouseEvent<HTMLAnchorElement>): void {
      props.onClick?.(event);
      if (event.defaultPrevented || splitAddress(props.href).pathname !== pathname) return;
      event.preventDefault();
      navigate(props.href);
    }
    return <Link {...props} onClick={follow} />;
  };
}

/** Any other screen, at an address of its own. Changes within it stay on the stage. */
export function ViewStage({ view }: { view: string }) {
  const outer = useNavigation();
  const [address, setAddress] = useState(view);
  const Link = useMemo(() => stagedLink(outer.Link), [outer.Link]);
  const navigation = useMemo((): Navigation => {
    const { pathname, params } = splitAddress(address);
    const navigate: Navigation["navigate"] = (href, options) => {
      if (splitAddress(href).pathname === pathname) setAddress(href);
      else outer.navigate(href, options);
    };
    return { pathname, params, navigate, Link };
  }, [address, outer, Link]);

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
