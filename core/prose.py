"""Text of several lines that users type, such as a comment."""

import unicodedata

from core.names import DIRECTION_OVERRIDES
from core.refusals import Refusal


def clean_prose(text: str, what: str, longest: int) -> str:
    """`what` begins the refusal, as in "A comment"."""
    prose = "\n".join(line.rstrip() for line in unicodedata.normalize("NFC", text).splitlines()).strip()
    letters = set(prose) - {"\n", "\t"}
    categories = {unicodedata.category(letter) for letter in letters}
    if categories & {"Cc", "Cs"} or letters & DIRECTION_OVERRIDES:
        raise Refusal("bad_text", f"{what} cannot hold control characters.")
    if categories <= {"Cf", "Zs"}:
        raise Refusal("bad_text", f"{what} cannot be empty.")
    if len(prose) > longest:
        raise Refusal("bad_text", f"{what} may have {longest:,} characters at most.")
    return prose
