import { deferred } from "#components/ui/deferred.tsx";

/** The viewer's bundle puts this in the dialog's place, since a first trace opens none. */
export const Dialog = deferred(async () => (await import("../../components/ui/dialog.tsx")).Dialog);
