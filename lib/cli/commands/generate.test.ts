import { expect, it } from "vitest";
import { generateCommand } from "./generate.ts";

it.each(["0", "10001"])("refuses --stories %s, naming the flag and its range", (count) => {
  const command = generateCommand()
    .exitOverride()
    .configureOutput({ writeErr: () => {} });
  expect(() => command.parse(["--stories", count], { from: "user" })).toThrow(
    /--stories.*from 1 to 10000/,
  );
});
