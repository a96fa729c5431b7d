import { CopyField } from "#components/ui/copy-field.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { QrCode } from "./qr-code.tsx";
import type { PublicAddress } from "./use-public-address.ts";

export function LinkPanel({ address, caveat }: PublicAddress) {
  return (
    <div className="flex items-center gap-3 max-sm:flex-col">
      {address && <QrCode address={address} className="size-36" />}
      <div className="flex w-full min-w-0 flex-col gap-2">
        {address && <CopyField label="Link" value={address} />}
        {caveat && <Notice>{caveat}</Notice>}
      </div>
    </div>
  );
}
