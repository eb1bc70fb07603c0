from django import template

from workbench.lab import findings

register = template.Library()
register.filter("percent", findings.percent)


@register.filter
def across(share: float) -> str:
    """A share as an SVG length, so that a chart stretches with its column."""
    return f"{share:.2%}"


@register.filter
def points(shift: float) -> str:
    return f"{round(max(-1, min(shift, 1)) * 100):+d}".replace("-", "−").replace("+0", "0")
