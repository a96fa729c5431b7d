-- CreateTable
CREATE TABLE "Story" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "key" TEXT NOT NULL,
    "textJson" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Item" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "key" TEXT NOT NULL,
    "storyId" TEXT NOT NULL,
    "contentJson" TEXT NOT NULL,
    CONSTRAINT "Item_storyId_fkey" FOREIGN KEY ("storyId") REFERENCES "Story" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Dataset" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "credit" TEXT,
    "licence" TEXT,
    "training" TEXT NOT NULL DEFAULT 'unknown',
    "republishing" TEXT NOT NULL DEFAULT 'unknown',
    "convention" TEXT,
    "auditJson" TEXT,
    "checkerVersion" INTEGER NOT NULL DEFAULT 0,
    "itemsKey" TEXT NOT NULL DEFAULT '',
    "rowsKey" TEXT NOT NULL DEFAULT '',
    "itemCount" INTEGER NOT NULL DEFAULT 0,
    "storyCount" INTEGER NOT NULL DEFAULT 0,
    "staged" BOOLEAN NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "DatasetRow" (
    "datasetId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "itemId" TEXT NOT NULL,
    "contentJson" TEXT NOT NULL,
    "facetsJson" TEXT NOT NULL DEFAULT '[]',

    PRIMARY KEY ("datasetId", "position"),
    CONSTRAINT "DatasetRow_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "DatasetRow_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "model" TEXT,
    "strategy" TEXT,
    "origin" TEXT NOT NULL,
    "file" TEXT,
    "datasetId" TEXT NOT NULL,
    "settingsJson" TEXT,
    "itemColumnsJson" TEXT NOT NULL,
    "summaryJson" TEXT NOT NULL,
    "facetKeysJson" TEXT NOT NULL,
    "checkerVersion" INTEGER NOT NULL,
    "staged" BOOLEAN NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Run_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Trace" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "words" INTEGER NOT NULL,
    "modelAnswer" TEXT,
    "contentJson" TEXT NOT NULL,
    "callsJson" TEXT NOT NULL,
    CONSTRAINT "Trace_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Trace_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "TraceFacet" (
    "traceSeq" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    PRIMARY KEY ("traceSeq", "key", "value"),
    CONSTRAINT "TraceFacet_traceSeq_fkey" FOREIGN KEY ("traceSeq") REFERENCES "Trace" ("seq") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "LabelRevision" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "traceSeq" INTEGER NOT NULL,
    "parent" TEXT,
    "annotator" TEXT NOT NULL,
    "label" TEXT,
    "contentJson" TEXT NOT NULL,
    "study" TEXT,
    "rubricVersion" INTEGER NOT NULL,
    "verdictInView" BOOLEAN NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "LabelRevision_traceSeq_fkey" FOREIGN KEY ("traceSeq") REFERENCES "Trace" ("seq") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "LatestLabel" (
    "traceSeq" INTEGER NOT NULL,
    "annotator" TEXT NOT NULL,
    "label" TEXT,
    "revisionId" TEXT NOT NULL,

    PRIMARY KEY ("traceSeq", "annotator"),
    CONSTRAINT "LatestLabel_traceSeq_fkey" FOREIGN KEY ("traceSeq") REFERENCES "Trace" ("seq") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "LatestLabel_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "LabelRevision" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ImportedFile" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "resultJson" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Job" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "supervised" BOOLEAN NOT NULL,
    "stopRequested" BOOLEAN NOT NULL DEFAULT false,
    "requestJson" TEXT NOT NULL,
    "progressJson" TEXT,
    "errorJson" TEXT,
    "resultJson" TEXT,
    "runId" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Job_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Endpoint" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "url" TEXT NOT NULL,
    "keyVariable" TEXT,
    "timeoutSeconds" REAL NOT NULL
);

-- CreateIndex
CREATE INDEX "Story_key_idx" ON "Story"("key");

-- CreateIndex
CREATE INDEX "Item_key_idx" ON "Item"("key");

-- CreateIndex
CREATE INDEX "Item_storyId_idx" ON "Item"("storyId");

-- CreateIndex
CREATE INDEX "DatasetRow_datasetId_itemId_idx" ON "DatasetRow"("datasetId", "itemId");

-- CreateIndex
CREATE INDEX "DatasetRow_itemId_idx" ON "DatasetRow"("itemId");

-- CreateIndex
CREATE UNIQUE INDEX "Trace_id_key" ON "Trace"("id");

-- CreateIndex
CREATE INDEX "Trace_runId_idx" ON "Trace"("runId");

-- CreateIndex
CREATE INDEX "Trace_runId_outcome_idx" ON "Trace"("runId", "outcome");

-- CreateIndex
CREATE INDEX "Trace_itemId_idx" ON "Trace"("itemId");

-- CreateIndex
CREATE INDEX "TraceFacet_key_value_traceSeq_idx" ON "TraceFacet"("key", "value", "traceSeq");

-- CreateIndex
CREATE UNIQUE INDEX "LabelRevision_id_key" ON "LabelRevision"("id");

-- CreateIndex
CREATE INDEX "LabelRevision_traceSeq_idx" ON "LabelRevision"("traceSeq");

-- CreateIndex
CREATE UNIQUE INDEX "LatestLabel_revisionId_key" ON "LatestLabel"("revisionId");

-- CreateIndex
CREATE INDEX "LatestLabel_label_idx" ON "LatestLabel"("label");

-- CreateIndex
CREATE UNIQUE INDEX "Job_runId_key" ON "Job"("runId");

-- CreateIndex
CREATE INDEX "Job_status_idx" ON "Job"("status");
