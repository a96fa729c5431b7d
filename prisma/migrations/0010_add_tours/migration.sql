-- CreateTable
CREATE TABLE "Tour" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "contentJson" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL
);
