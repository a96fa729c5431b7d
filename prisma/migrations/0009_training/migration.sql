-- AlterTable
ALTER TABLE "Job" ADD COLUMN "heardAt" DATETIME;

-- CreateTable
CREATE TABLE "Training" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "datasetId" TEXT NOT NULL,
    "settingsJson" TEXT NOT NULL,
    "attempt" INTEGER NOT NULL DEFAULT 0,
    "checkpoint" INTEGER NOT NULL DEFAULT 0,
    "isFinished" BOOLEAN NOT NULL DEFAULT false,
    "isElsewhere" BOOLEAN NOT NULL DEFAULT false,
    "seconds" REAL NOT NULL DEFAULT 0,
    "hardware" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Training_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "TrainingStep" (
    "trainingId" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "loss" REAL,

    PRIMARY KEY ("trainingId", "step"),
    CONSTRAINT "TrainingStep_trainingId_fkey" FOREIGN KEY ("trainingId") REFERENCES "Training" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Rollout" (
    "traceSeq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "runId" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "groupKey" TEXT,
    "reward" REAL,
    "advantage" REAL,
    "partsJson" TEXT NOT NULL,
    CONSTRAINT "Rollout_traceSeq_fkey" FOREIGN KEY ("traceSeq") REFERENCES "Trace" ("seq") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "MethodComparison" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "contentJson" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL
);

-- CreateIndex
CREATE INDEX "Rollout_runId_step_idx" ON "Rollout"("runId", "step");
