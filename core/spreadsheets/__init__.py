"""Reading and writing CSV and xlsx. Start at `reader.read_sheet` and `writer.write`."""
