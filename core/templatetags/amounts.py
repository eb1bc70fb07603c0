from django import template

from core.money import dollars

register = template.Library()
register.filter("dollars", dollars)


@register.filter
def signed_dollars(amount: int) -> str:
    return ("+" if amount > 0 else "") + dollars(amount)
