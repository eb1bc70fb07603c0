from django import template

from core.money import dollars, signed_dollars

register = template.Library()
register.filter("dollars", dollars)
register.filter("signed_dollars", signed_dollars)
