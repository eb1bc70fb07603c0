"""Lets the apps above `matches` add to its pages with a template of their own, so that nothing imports upwards."""

from django import template
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def include_if_present(context: template.Context, name: str) -> SafeString:
    assert context.template is not None
    try:
        part = context.template.engine.get_template(name)
    except template.TemplateDoesNotExist:
        return SafeString("")
    with context.push():
        return part.render(context)
