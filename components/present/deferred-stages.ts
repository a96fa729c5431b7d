import { deferred } from "#components/ui/deferred.tsx";

export const QrStage = deferred(async () => (await import("./qr-stage.tsx")).QrStage);
export const Refutation = deferred(async () => (await import("./refutation.tsx")).Refutation);
export const ProbeStage = deferred(async () => (await import("./probe-stage.tsx")).ProbeStage);
