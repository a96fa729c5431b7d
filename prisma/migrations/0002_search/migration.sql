-- Written by hand, since Prisma cannot describe it. The index keeps no copy of the text, and the
-- code that stores a trace fills it: triggers would be lost whenever a migration rebuilds Trace.
CREATE VIRTUAL TABLE "TraceSearch" USING fts5(
    "text",
    content = '',
    contentless_delete = 1,
    tokenize = 'unicode61 remove_diacritics 2'
);
