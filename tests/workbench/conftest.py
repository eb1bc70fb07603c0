import pytest

from games.tables.editing import apply_edits


@pytest.fixture
def designer(django_user_model):
    """An admin who is not a superuser."""
    return django_user_model.objects.create_user("designer", is_staff=True)


@pytest.fixture
def staff(api, designer):
    return api(designer)


@pytest.fixture
def edit(admin_user):
    """`edit("rifle", price=70)` publishes that at once."""
    return lambda slug, **cells: apply_edits(admin_user, "arena", {"weapons": {slug: cells}})
