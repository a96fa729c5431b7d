import clsx from "clsx";
import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { Button } from "./button.tsx";
import { CONTROL_CLASS } from "./field.tsx";

export function CopyField({ label, value }: { label: string; value: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [isCopied, setIsCopied] = useState(false);

  function copy(): void {
    input.current?.select();
    // The Clipboard API is missing over plain HTTP, which is how a lab's network reaches the app.
    setIsCopied(document.execCommand("copy"));
  }

  return (
    <div className="flex min-w-0 flex-1 gap-2">
      <input
        ref={input}
        readOnly
        aria-label={label}
        value={value}
        onFocus={(event) => event.target.select()}
        className={clsx(
          CONTROL_CLASS,
          "h-8 w-0 flex-1 truncate font-mono text-xs pointer-coarse:h-10",
        )}
      />
      <Button onClick={copy} onBlur={() => setIsCopied(false)} aria-live="polite">
        {isCopied ? <Check aria-hidden size={14} /> : <Copy aria-hidden size={14} />}
        {isCopied ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}
