import clsx from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";

/** Phones zoom in on a control whose text is below 16 pixels. */
export const CONTROL_CLASS =
  "min-w-0 rounded-lg border border-line-strong bg-card px-2.5 text-ink placeholder:text-muted disabled:opacity-50 pointer-coarse:text-base";
const ONE_LINE = "h-8 pointer-coarse:h-10";

interface Labelled {
  label: string;
  hint?: ReactNode;
  /** Goes on the wrapper, to place the field in a layout. */
  className?: string;
}

interface FieldProps extends Labelled {
  children: (control: { id: string; "aria-describedby": string | undefined }) => ReactNode;
}

function Field({ label, hint, className, children }: FieldProps) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1", className)}>
      <label htmlFor={id} className="font-medium text-xs">
        {label}
      </label>
      {children({ id, "aria-describedby": hintId })}
      {hint && (
        <p id={hintId} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export function InputField({
  label,
  hint,
  className,
  ...props
}: Labelled & ComponentProps<"input">) {
  return (
    <Field label={label} hint={hint} className={className}>
      {(control) => <input className={clsx(CONTROL_CLASS, ONE_LINE)} {...control} {...props} />}
    </Field>
  );
}

export function SelectField({
  label,
  hint,
  className,
  ...props
}: Labelled & ComponentProps<"select">) {
  return (
    <Field label={label} hint={hint} className={className}>
      {(control) => (
        <select
          className={clsx(CONTROL_CLASS, ONE_LINE, "truncate pr-6")}
          {...control}
          {...props}
        />
      )}
    </Field>
  );
}

export function TextAreaField({
  label,
  hint,
  className,
  ...props
}: Labelled & ComponentProps<"textarea">) {
  return (
    <Field label={label} hint={hint} className={className}>
      {(control) => (
        <textarea
          className={clsx(CONTROL_CLASS, "grow py-1.5 font-serif text-base")}
          {...control}
          {...props}
        />
      )}
    </Field>
  );
}
