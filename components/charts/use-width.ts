import { type RefCallback, useCallback, useState } from "react";

/** An element's width, which is 0 until it has been laid out. */
export function useWidth(): [RefCallback<HTMLElement>, number] {
  const [width, setWidth] = useState(0);
  const observe = useCallback((element: HTMLElement) => {
    // Not the bounding rectangle, which a tour's stage has zoomed.
    const measure = ([entry]: ResizeObserverEntry[]) =>
      setWidth(Math.floor(entry?.contentRect.width ?? 0));
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [observe, width];
}
