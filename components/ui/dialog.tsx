import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useState } from "react";
import { buttonClass } from "./button.tsx";

interface DialogProps {
  title: string;
  description: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, onClose, wide, children }: DialogProps) {
  // Radix returns focus only to a trigger of its own.
  const [opener] = useState(() => globalThis.document?.activeElement);

  function returnFocus(): void {
    if (opener instanceof HTMLElement) opener.focus();
  }

  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 flex items-start justify-center overflow-y-auto bg-[#0c0a09]/50 p-3 sm:py-[8dvh]">
          <Primitive.Content
            onCloseAutoFocus={returnFocus}
            // Shortcuts of the page behind, such as the label keys, must not fire.
            onKeyDown={(event) => event.stopPropagation()}
            className={clsx(
              "relative w-full min-w-0 rounded-xl border bg-card p-4 shadow-2xl outline-none sm:p-6",
              wide ? "max-w-3xl" : "max-w-xl",
            )}
          >
            <Primitive.Title className="wrap-anywhere pr-10 font-semibold font-serif text-xl">
              {title}
            </Primitive.Title>
            <Primitive.Description className="mt-1 mb-5 text-muted">
              {description}
            </Primitive.Description>
            {children}
            <Primitive.Close
              aria-label="Close"
              className={clsx(buttonClass("quiet"), "absolute top-3 right-2 sm:top-5 sm:right-4")}
            >
              <X aria-hidden size={16} />
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
