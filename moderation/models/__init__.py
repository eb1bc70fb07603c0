from moderation.models.order import LONGEST_REASON, MESSAGES, Act, Complaint, Kind, LogLine, Original, QuotedLine, Word

__all__ = ["LONGEST_REASON", "MESSAGES", "Act", "Complaint", "Kind", "LogLine", "Original", "QuotedLine", "Word"]
