import type { Command } from "commander";

interface ValueHelp {
  description: string;
  isRequired: boolean;
  isVariadic: boolean;
  choices?: readonly string[];
}

interface OptionHelp extends ValueHelp {
  takesValue: boolean;
  default?: unknown;
  variable?: string;
}

/** What `--help` says of each command, as data. Options stand under each of their spellings. */
export type Help = Record<
  string,
  { description: string; arguments: ValueHelp[]; options: Record<string, OptionHelp> }
>;

/** Where a request's schema fills in the default, only the help says it. */
const STATED_DEFAULT = /\(default: (\S+)\)/;

function optionsOf(command: Command): Record<string, OptionHelp> {
  const entries = command.options.flatMap((option) => {
    const help: OptionHelp = {
      description: option.description,
      isRequired: option.mandatory,
      isVariadic: option.variadic,
      takesValue: option.required || option.optional,
      choices: option.argChoices,
      default: option.defaultValue ?? STATED_DEFAULT.exec(option.description)?.[1],
      variable: option.envVar,
    };
    return [option.long, option.short].flatMap((flag) => (flag ? [[flag, help]] : []));
  });
  return Object.fromEntries(entries);
}

export function helpOf(program: Command): Help {
  const entries = [program, ...program.commands].map((command) => [
    command.name(),
    {
      description: command.description(),
      arguments: command.registeredArguments.map((argument) => ({
        description: argument.description,
        isRequired: argument.required,
        isVariadic: argument.variadic,
        choices: argument.argChoices,
      })),
      options: optionsOf(command),
    },
  ]);
  return Object.fromEntries(entries);
}

function* valueBreaks(name: string, was?: ValueHelp, now?: ValueHelp): Generator<string> {
  if (now?.isRequired && !was?.isRequired) yield `${name} is now required`;
  if (!was) return;
  if (!now) return yield `${name} is gone`;
  if (was.isVariadic && !now.isVariadic) yield `${name} now takes one value only`;
  const keepsChoices = !now.choices || was.choices?.every((one) => now.choices?.includes(one));
  if (!keepsChoices) yield `${name} has fewer choices`;
}

function* optionBreaks(name: string, was?: OptionHelp, now?: OptionHelp): Generator<string> {
  yield* valueBreaks(name, was, now);
  if (!was || !now) return;
  if (was.takesValue !== now.takesValue) yield `${name} has changed between switch and value`;
  if (was.variable && was.variable !== now.variable) yield `${name} ignores ${was.variable}`;
  const keepsDefault = JSON.stringify(was.default) === JSON.stringify(now.default);
  if (was.default !== undefined && !keepsDefault) yield `${name} has another default`;
}

/** The ways in which a script written for one command line would fail on another. */
export function* commandBreaks(released: Help, current: Help): Generator<string> {
  for (const [name, was] of Object.entries(released)) {
    const now = current[name];
    if (!now) {
      yield `${name} is gone`;
      continue;
    }
    for (let at = 0; at < Math.max(was.arguments.length, now.arguments.length); at++) {
      yield* valueBreaks(`${name}, argument ${at + 1},`, was.arguments[at], now.arguments[at]);
    }
    for (const flag of Object.keys({ ...was.options, ...now.options })) {
      yield* optionBreaks(`${name} ${flag}`, was.options[flag], now.options[flag]);
    }
  }
}
