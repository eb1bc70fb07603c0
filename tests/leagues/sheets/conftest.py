import pytest


@pytest.fixture
def send(api, owner):
    """Posts a file as the whole body, to `leagues/{id}/results/import/` unless `what` is teams."""

    def post(league, data, what="results", user=owner, content_type="text/csv", **options):
        data = data.encode() if isinstance(data, str) else data
        path = f"/api/v1/leagues/{league.pk}/{what}/import/"
        return api(user).generic("POST", path, data, content_type, query_params=options)

    return post
