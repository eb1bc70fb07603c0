"""A backup is always one SQLite file, whatever the site runs on. Any later release can migrate it, and restoring it
onto PostgreSQL is how a site moves there."""
