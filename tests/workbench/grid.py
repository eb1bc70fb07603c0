def fill_in(client, url):
    """The grid as a browser would send it back untouched."""
    form = client.get(url).context["form"]
    values = {field.name: field.value() for field in form}
    return {name: "" if value is None else value for name, value in values.items() if value is not False}
