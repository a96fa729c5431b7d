import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import type * as Engine from "@prisma/schema-engine-wasm";

interface Glue {
  __wbg_set_wasm(exports: WebAssembly.Exports): void;
  SchemaEngine: typeof Engine.SchemaEngine;
}

const GLUE = "@prisma/schema-engine-wasm/schema_engine_bg";

/** Prisma's own `migrate` downloads a native engine; this one comes with the packages. */
async function loadEngine(): Promise<Glue> {
  const glue = await import(GLUE);
  const folder = path.dirname(createRequire(import.meta.url).resolve(GLUE));
  const bytes = readFileSync(path.join(folder, "schema_engine_bg.wasm"));
  const { instance } = await WebAssembly.instantiate(bytes, { "./schema_engine_bg.js": glue });
  glue.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  return glue;
}

// Once only: the glue holds a single instance, and a second would corrupt the first.
const { SchemaEngine } = await loadEngine();

function side(schema: string | null): Engine.DiffTarget {
  if (schema === null) return { tag: "empty" };
  return { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content: schema }] };
}

/** The SQL that turns one Prisma schema, or an empty database, into another. */
export async function schemaDiff(from: string | null, to: string): Promise<string> {
  const engine = await SchemaEngine.new(
    { datamodels: [["schema.prisma", to]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(new PrismaLibSql({ url: ":memory:" })),
  );
  const { stdout } = await engine.diff({
    from: side(from),
    to: side(to),
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout ?? "";
}
