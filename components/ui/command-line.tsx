/** A command to type in a terminal. One click selects all of it. */
export function CommandLine({ children }: { children: string }) {
  return (
    <code className="wrap-anywhere select-all rounded-md bg-sunken box-decoration-clone px-1.5 py-0.5 font-mono text-ink text-xs">
      {children}
    </code>
  );
}
