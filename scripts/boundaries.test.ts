import { expect, test } from "vitest";
import { findBreaches } from "./boundaries.ts";

test.each([
  ["lib/trace/a.ts", 'import { x } from "#lib/query/traces/filter.ts";', "imports point down"],
  ["lib/trace/a.ts", 'import type { X } from "../query/filter.ts";', "imports point down"],
  ["lib/schema/a.ts", 'export * from "#lib/stats/rate.ts";', "imports point down"],
  ["lib/formats/a.ts", 'await import("#lib/server/paths.ts");', "imports point down"],
  ["components/a.tsx", 'import "#lib/server/paths.ts"; <a href="x" />;', "off the server"],
  ["components/a.tsx", 'import Link from "next/link";', "only pages know Next"],
  ["lib/cli/a.ts", 'import "@prisma/client";', "only the server touches the store"],
  ["lib/stats/a.ts", 'import fs from "node:fs";', "needs no Node"],
  ["lib/misc/a.ts", "", "in no layer"],
])("a planted breach in %s is found: %s", (file, source, rule) => {
  expect(findBreaches(file, source)).toEqual([expect.stringContaining(rule)]);
});

test("an import that points down passes", () => {
  expect(findBreaches("lib/server/a.ts", 'import "#lib/trace/x.ts"; import "libsql";')).toEqual([]);
});
