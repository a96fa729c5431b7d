-- AlterTable
ALTER TABLE "Dataset" ADD COLUMN "archivedAt" DATETIME;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN "archivedAt" DATETIME;
