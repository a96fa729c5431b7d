-- AlterTable
ALTER TABLE "Story" ADD COLUMN "eventsAt" DATETIME;
ALTER TABLE "Story" ADD COLUMN "eventsJson" TEXT;

-- CreateTable
CREATE TABLE "Judgement" (
    "traceSeq" INTEGER NOT NULL,
    "judge" TEXT NOT NULL,
    "label" TEXT,
    "contentJson" TEXT NOT NULL,

    PRIMARY KEY ("traceSeq", "judge"),
    CONSTRAINT "Judgement_traceSeq_fkey" FOREIGN KEY ("traceSeq") REFERENCES "Trace" ("seq") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "Judgement_judge_idx" ON "Judgement"("judge");

-- CreateIndex
CREATE INDEX "Story_eventsAt_idx" ON "Story"("eventsAt");
