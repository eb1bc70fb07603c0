from accounts.refusals import Refusal
from games.rules.errors import RuleError


def as_refusal(error: Refusal | RuleError) -> Refusal:
    """The rules know nothing of the site, so their errors become refusals on the way out."""
    return error if isinstance(error, Refusal) else Refusal(error.code, str(error))
