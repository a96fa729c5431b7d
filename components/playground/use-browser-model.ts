import { skipToken, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useSource } from "#components/providers/source.tsx";
import { BrowserRunner } from "#lib/client/browser-model/browser-runner.ts";
import { forgetModels, missingFiles, totalBytes } from "#lib/client/browser-model/file-cache.ts";
import { pause } from "#lib/client/pause.ts";
import type { Asker } from "#lib/client/use-ask.ts";
import type { BrowserModel, BrowserModelRequest } from "#lib/schema/models/browser-model.ts";

/** Each keystroke of a model's name would otherwise be a question to the Hub. */
const TYPING_PAUSE_MS = 400;

export interface BrowserModelState {
  /** `undefined` until its size is known. */
  offer: { model: BrowserModel; bytesToFetch: number } | undefined;
  /** It was downloaded whole, and the browser's storage did not take it. */
  wasRefused: boolean;
  error: Error | null;
  asker: Asker | null;
  forget(): Promise<void>;
}

/** The model that this browser would run: a copy's own, or the server's. `null` wants none. */
export function useBrowserModel(choice: BrowserModelRequest | null): BrowserModelState {
  const { workbench, site } = useSource();
  const [runner] = useState(() => new BrowserRunner());
  const [refused, setRefused] = useState<BrowserModel | null>(null);
  useEffect(() => () => runner.close(), [runner]);

  async function describe(signal: AbortSignal): Promise<BrowserModel | null> {
    if (!workbench || !choice) return site?.model ?? null;
    await pause(TYPING_PAUSE_MS);
    signal.throwIfAborted();
    return workbench.describeBrowserModel(choice);
  }

  const { data: model, error } = useQuery({
    queryKey: ["browser-model", choice?.model, choice?.precision],
    queryFn: choice ? ({ signal }) => describe(signal) : skipToken,
    refetchOnWindowFocus: false,
  });
  const { data: bytesToFetch, refetch } = useQuery({
    queryKey: ["bytes-to-fetch", model],
    queryFn: model ? async () => totalBytes(await missingFiles(model.files)) : skipToken,
  });
  const offer = model && bytesToFetch !== undefined ? { model, bytesToFetch } : undefined;

  async function noteWhatWasKept(loaded: BrowserModel): Promise<void> {
    const isMissing = (await missingFiles(loaded.files)).length > 0;
    setRefused(isMissing ? loaded : null);
    await refetch();
  }

  return {
    offer,
    wasRefused: refused === model,
    error,
    asker: offer
      ? {
          async *ask(request, signal) {
            for await (const event of runner.ask(offer.model, request, signal)) {
              if (event.event === "model") void noteWhatWasKept(offer.model);
              yield event;
            }
            void refetch();
          },
        }
      : null,
    async forget() {
      runner.close();
      await forgetModels();
      await refetch();
    },
  };
}
