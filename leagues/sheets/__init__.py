"""A league's spreadsheets: teams and results in, and its standings, results, fixtures and ledgers out."""
