"""Names that users type, for teams, leagues and boards."""

import unicodedata

from core.refusals import Refusal

# These reverse the text that follows them on a page.
DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def clean_name(text: str, what: str, longest: int) -> str:
    """One tidy line. `what` begins the refusal, as in "A team's name"."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    categories = {unicodedata.category(letter) for letter in name}
    if categories & {"Cc", "Cs"} or set(name) & (DIRECTION_OVERRIDES | {"\ufffe", "\uffff"}):
        raise Refusal("bad_name", f"{what} cannot hold control characters.")
    if categories <= {"Cf", "Zs"}:
        raise Refusal("bad_name", f"{what} cannot be empty.")
    if len(name) > longest:
        raise Refusal("bad_name", f"{what} may have {longest} characters at most.")
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
