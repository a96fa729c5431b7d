-- CreateTable
CREATE TABLE "TraceBlock" (
    "stamp" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "block" INTEGER NOT NULL,
    "bitmapsJson" TEXT
);

-- CreateTable
CREATE TABLE "Chunk" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "requestJson" TEXT NOT NULL,
    "resultJson" TEXT,
    "wantedAt" DATETIME NOT NULL
);

-- CreateIndex
CREATE UNIQUE INDEX "TraceBlock_block_key" ON "TraceBlock"("block");

-- The blocks of the traces that are already stored.
INSERT INTO "TraceBlock" ("block") SELECT DISTINCT "seq" / 2048 FROM "Trace";
