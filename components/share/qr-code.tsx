import { useMemo } from "react";
import { encode } from "uqr";

/** The most that a QR code holds. */
const MOST_BYTES = 2953;

/** Black on white in any theme, since not every camera reads the reverse. */
export function QrCode({ address, className }: { address: string; className: string }) {
  const code = useMemo(
    () => (address.length > MOST_BYTES ? null : encode(address, { border: 4 })),
    [address],
  );
  if (!code) return null;
  const squares = code.data.flatMap((row, y) =>
    row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])),
  );
  return (
    <svg
      role="img"
      aria-label="QR code of the link"
      viewBox={`0 0 ${code.size} ${code.size}`}
      shapeRendering="crispEdges"
      className={`shrink-0 rounded-lg bg-[#fff] ${className}`}
    >
      <path d={squares.join("")} fill="#000" />
    </svg>
  );
}
