"""The weapon table as a spreadsheet, in and out."""
