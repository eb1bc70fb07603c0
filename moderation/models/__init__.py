from moderation.models.backups import Backup, BackupPlan
from moderation.models.order import LONGEST_REASON, MESSAGES, Act, Complaint, Kind, LogLine, Original, QuotedLine, Word

__all__ = [
    "LONGEST_REASON",
    "MESSAGES",
    "Act",
    "Backup",
    "BackupPlan",
    "Complaint",
    "Kind",
    "LogLine",
    "Original",
    "QuotedLine",
    "Word",
]
