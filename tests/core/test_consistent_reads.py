"""A consistent read is one snapshot, also in a request that has an idempotency key."""

from contextlib import nullcontext
from unittest.mock import Mock

import pytest
from django.contrib.auth.models import Group
from django.db import connection

from accounts.services.late_transaction import late_transaction
from core.consistent_reads import consistent_read


def in_snapshot():
    if connection.vendor == "sqlite":
        return connection.connection.in_transaction
    return connection.connection.execute("SHOW transaction_isolation").fetchone() == ("repeatable read",)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("keyed", [False, True])
def test_it_is_a_snapshot_that_does_not_count_as_a_write(keyed):
    claim_key = Mock()
    with late_transaction(claim_key) if keyed else nullcontext():
        before = Group.objects.count()
        with consistent_read():
            assert (Group.objects.count(), in_snapshot()) == (before, True)
        assert (in_snapshot(), claim_key.call_count) == (False, 0)
        Group.objects.create(name="Afterwards")
    assert (Group.objects.count(), claim_key.call_count) == (before + 1, int(keyed))
