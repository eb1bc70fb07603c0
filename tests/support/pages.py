"""Reading a page as a player would."""

import html
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

AWKWARD_NAMES = ["Åsa's Rödluvor", "東京ゾンビ", "<b>x</b>", "=1+1"]


def words(response):
    """The page's text, with its markup gone and its spacing tidied."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.content.decode())).split())


def form_defaults(*forms):
    """What a browser sends for these forms if nothing is touched."""
    values = {field.html_name: field.value() for form in forms for field in form}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def count_queries(client, url):
    client.get(url)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return len(queries)
