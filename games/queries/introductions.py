"""What a game says of each of its printed rosters, from `templates/<game>/introductions/<roster>.txt`."""

from django.template import TemplateDoesNotExist
from django.template.loader import render_to_string


def introduction(game: str, roster: str) -> str:
    """Empty for a roster that an admin added."""
    try:
        return render_to_string(f"{game}/introductions/{roster}.txt").strip()
    except TemplateDoesNotExist:
        return ""
