import pytest
from django.test import Client


@pytest.fixture
def browse(db):
    """`browse(user)` is a client signed in as that user. With no user it is anonymous."""

    def client_for(user=None):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return client_for
