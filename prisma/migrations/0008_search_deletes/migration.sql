-- By default the index rewrites a segment once a tenth of it is deleted, which holds the write lock
-- for a second while a large run is swept. Deleted entries now go in the merges that imports cause.
INSERT INTO "TraceSearch" ("TraceSearch", rank) VALUES ('deletemerge', 0);
