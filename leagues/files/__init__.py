"""A league's spreadsheets: teams and results in, and its table, results, fixtures and ledgers out."""
