from django import template

from teams import ledger

register = template.Library()
register.filter("dollars", ledger.dollars)


@register.filter
def signed_dollars(amount: int) -> str:
    return ("+" if amount > 0 else "") + ledger.dollars(amount)
