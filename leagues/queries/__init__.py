"""What pages, the API and files show of a season. Nothing here writes."""
