import { useEffect, useRef, useState } from "react";
import { useNavigation } from "#components/providers/navigation.tsx";

/**
 * The address as state that changes at once. A router catches up a moment later, and a key pressed
 * in that moment would act on the address before.
 */
export function useEagerAddress(routed: string): [string, (address: string) => void] {
  const { navigate } = useNavigation();
  const [address, setAddress] = useState(routed);
  const onTheWay = useRef<string[]>([]);

  useEffect(() => {
    const arrived = onTheWay.current.lastIndexOf(routed);
    onTheWay.current = arrived === -1 ? [] : onTheWay.current.slice(arrived + 1);
    if (arrived === -1) setAddress(routed);
  }, [routed]);

  function replace(next: string): void {
    if (next === address) return;
    onTheWay.current.push(next);
    setAddress(next);
    navigate(next, { replace: true });
  }

  return [address, replace];
}

export function splitAddress(address: string): { pathname: string; params: URLSearchParams } {
  const [pathname = "", query] = address.split("?");
  return { pathname, params: new URLSearchParams(query) };
}
