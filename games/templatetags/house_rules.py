from django import template

from games.boards.pictures import artist_of
from games.rules.basics import Json
from games.rules.options import with_defaults
from games.rules.registry import rulebook

register = template.Library()


@register.simple_tag
def health(game: str, hp: int, options: Json | None) -> int:
    """A counter's HP under these options, or as in the tables if there are none."""
    return artist_of(game).health(hp, options or {})


@register.inclusion_tag("games/parts/rules_in_brief.html")
def rules_in_brief(game: str, options: Json) -> Json:
    """Which plain choice of rules these options are, how it differs from the print, and what is lopsided about them."""
    book = rulebook(game)
    return {"rule_set": book.rule_set_of(options), "cautions": book.cautions_for(options)}


@register.inclusion_tag("games/parts/house_rules.html")
def house_rules_in_force(game: str, options: Json) -> Json:
    """Each house rule that these options switch on."""
    book = rulebook(game)
    values = with_defaults(book.options, options)
    printed = with_defaults(book.options, book.presets.get("as_printed", {}))
    rules = [
        (
            option.label if values[option.key] is True else option.describe(values[option.key]),
            _first_sentence(option.help),
        )
        for option in book.options
        if option.house_rule and option.applies(values) and values[option.key] != printed[option.key]
    ]
    return {"rule_set": book.rule_set_of(options), "rules": rules}


def _first_sentence(help_text: str) -> str:
    """It says what the rule does. The rest is advice for someone filling in the form."""
    sentence, stop, _ = help_text.partition(". ")
    return sentence + stop.strip()
