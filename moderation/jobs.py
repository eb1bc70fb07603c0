"""The site's own backups."""

from moderation.services.backup_runner import Runner

JOBS = [(3, Runner().tend_backups)]
