"""Reading CSV, xlsx, xls and ods, and writing the first two. Start at `reader.read_sheet` and `writer.write`."""
