import { LINK_CLASS } from "#components/ui/page.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { formatBytes } from "#lib/text/wording.ts";
import type { BrowserModelState } from "./use-browser-model.ts";

function keepingOf(wasRefused: boolean): string {
  if (!isSecureContext) return "Without HTTPS, this browser cannot keep it.";
  if (wasRefused)
    return "This browser had no room to keep it, so it lasts while this page is open.";
  return "This browser then keeps it, if it has room.";
}

/** What running a model in this browser will cost, said before it starts. */
export function DownloadNote({
  state,
  isRunning,
}: {
  state: BrowserModelState;
  isRunning: boolean;
}) {
  const { offer, wasRefused, error, forget } = state;
  if (error) return <Problem>{error.message}</Problem>;
  if (!offer) return <p className="text-muted text-xs">Looking up the model's size…</p>;
  const { model, bytesToFetch } = offer;
  return (
    <div className="wrap-anywhere rounded-lg bg-sunken px-3 py-2">
      <p className="font-medium">
        {model.model} ({model.precision})
      </p>
      <p className="text-muted text-xs">
        It runs on this device, and nothing that you type leaves it.{" "}
        {bytesToFetch > 0 ? (
          `Running it downloads ${formatBytes(bytesToFetch)}. ${keepingOf(wasRefused)}`
        ) : (
          <>
            This browser has it already.{" "}
            <button type="button" disabled={isRunning} className={LINK_CLASS} onClick={forget}>
              Remove downloaded models
            </button>
          </>
        )}
      </p>
    </div>
  );
}
