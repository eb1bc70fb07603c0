from django import template

from games.queries.introductions import introduction

register = template.Library()
register.simple_tag(introduction)
