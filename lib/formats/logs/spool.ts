import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** A map whose values lie in a temporary file, so that only the keys take memory. */
export class Spool {
  private readonly descriptor: number;
  private readonly extents = new Map<string, { offset: number; length: number }>();
  private end = 0;

  constructor() {
    const name = path.join(tmpdir(), `tomscope-${randomUUID()}`);
    this.descriptor = openSync(name, "wx+", 0o600);
    // It lasts while it is open, and so leaves nothing behind if the process is killed.
    rmSync(name);
  }

  get size(): number {
    return this.extents.size;
  }

  has(key: string): boolean {
    return this.extents.has(key);
  }

  set(key: string, value: unknown): void {
    const bytes = Buffer.from(JSON.stringify(value));
    writeFileSync(this.descriptor, bytes);
    this.extents.set(key, { offset: this.end, length: bytes.length });
    this.end += bytes.length;
  }

  get(key: string): unknown {
    const extent = this.extents.get(key);
    if (!extent) return undefined;
    const bytes = Buffer.alloc(extent.length);
    readSync(this.descriptor, bytes, 0, extent.length, extent.offset);
    return JSON.parse(bytes.toString());
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
