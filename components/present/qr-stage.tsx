import { QrCode } from "#components/share/qr-code.tsx";
import { type PlaceInTour, usePublicAddress } from "#components/share/use-public-address.ts";
import { Notice } from "#components/ui/notice.tsx";

/** Large enough for the back row. It opens the very moment that was on the screen. */
export function QrStage({ view, place }: { view: string; place: PlaceInTour | undefined }) {
  const { address, caveat } = usePublicAddress(view, place);
  return (
    <section
      aria-label="Follow on your phone"
      className="flex min-h-0 flex-1 flex-col items-center justify-center gap-2 px-4 pb-3"
    >
      <h2 className="font-semibold font-serif text-2xl">Follow on your phone</h2>
      {address && (
        <QrCode address={address} className="aspect-square min-h-0 max-w-full shrink! sm:flex-1" />
      )}
      <p className="wrap-anywhere text-center font-mono text-base">{address?.split("#")[0]}</p>
      {caveat && <Notice>{caveat}</Notice>}
    </section>
  );
}
