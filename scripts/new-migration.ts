// Usage: npm run migration -- NAME. Writes the SQL for what changed in prisma/schema.prisma.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { schemaDiff } from "./schema-diff.ts";

const MIGRATIONS = "prisma/migrations";
/** The schema as of the last migration: the engine cannot read it back from the SQL. */
const MIGRATED_SCHEMA = "prisma/migrated-schema.txt";

const [name] = process.argv.slice(2);
if (!name) throw new Error("Name the migration: npm run migration -- add_studies");

const schema = readFileSync("prisma/schema.prisma", "utf8");
const previous = existsSync(MIGRATED_SCHEMA) ? readFileSync(MIGRATED_SCHEMA, "utf8") : null;
const sql = await schemaDiff(previous, schema);
if (sql.includes("This is an empty migration")) {
  writeFileSync(MIGRATED_SCHEMA, schema);
  console.log("No table has changed, so no migration was written.");
  process.exit();
}

mkdirSync(MIGRATIONS, { recursive: true });
const number = String(readdirSync(MIGRATIONS).length + 1).padStart(4, "0");
const folder = `${MIGRATIONS}/${number}_${name}`;
mkdirSync(folder);
writeFileSync(`${folder}/migration.sql`, sql);
writeFileSync(MIGRATED_SCHEMA, schema);
console.log(`Wrote ${folder}/migration.sql`);
