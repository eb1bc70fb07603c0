"""With real transactions, and views that stand for each way of writing."""

from contextlib import suppress
from unittest.mock import Mock

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.auth.models import Group
from django.db import OperationalError, connection, transaction
from django.http import JsonResponse
from django.urls import include, path

from accounts.middleware import idempotency
from accounts.models import IdempotencyKey, User
from core.refusals import Refusal
from tests.support.pages import words
from tests.support.site import PASSWORD

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.urls(__name__)]
KEY = {"Idempotency-Key": "one"}


def is_writing():
    if connection.vendor == "sqlite":
        return connection.connection.in_transaction
    # A transaction that has written holds a lock on the table until it ends, or until it goes back to a savepoint.
    locks = """
        SELECT 1 FROM pg_locks JOIN pg_class ON pg_class.oid = relation
        WHERE pid = pg_backend_pid() AND mode = 'RowExclusiveLock' AND relkind = 'r'
    """
    return connection.connection.execute(locks).fetchone() is not None


def write():
    Group.objects.create(name=f"Group {Group.objects.count()}")


def previews_then_writes(request):
    seen = {"at first": is_writing()}
    Group.objects.count()
    seen["after a read"] = is_writing()
    with transaction.atomic():
        write()
        transaction.set_rollback(True)
    seen["after a preview"] = is_writing()
    with suppress(Refusal), transaction.atomic():
        write()
        raise Refusal("no", "No.")
    seen["after a refusal"] = is_writing()
    with transaction.atomic():
        seen["in its own transaction"] = is_writing()
        write()
    return JsonResponse(seen)


def writes_then_previews(request):
    write()
    with transaction.atomic():
        write()
        transaction.set_rollback(True)
    return JsonResponse({})


def answers_at_length(request):
    if "write" in request.GET:
        write()
    return JsonResponse({"text": "x" * idempotency.LARGEST_KEPT_ANSWER}, status=201)


def writes_then_fails(request):
    write()
    return JsonResponse({}, status=500)


VIEWS = (previews_then_writes, writes_then_previews, answers_at_length, writes_then_fails)
urlpatterns = [*(path(f"api/{view.__name__}/", view) for view in VIEWS), path("", include("paperworlds.urls"))]


def test_nothing_is_locked_until_a_write_that_stays(client):
    first, second = (client.post("/api/previews_then_writes/", headers=KEY).json() for _ in range(2))
    assert [moment for moment, writing in first.items() if writing] == ["in its own transaction"]
    assert (second, Group.objects.count()) == (first, 1)


def test_a_later_preview_does_not_undo_an_earlier_write(client):
    for _ in range(2):
        client.post("/api/writes_then_previews/", headers=KEY)
    assert Group.objects.count() == 1


def test_passwords_are_hashed_with_nothing_locked(api, monkeypatch):
    seen, encode = [], MD5PasswordHasher.encode

    def watched(*arguments):
        seen.append(is_writing())
        return encode(*arguments)

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    for route, status in (("register", 201), ("token", 200)):
        answer = api().post(f"/api/v1/auth/{route}/", {"username": "robot", "password": PASSWORD}, headers=KEY)
        assert answer.status_code == status
    assert set(seen) == {False}


def test_a_request_that_writes_nothing_stores_nothing(client):
    assert client.post("/api/answers_at_length/", headers=KEY).status_code == 201
    assert not IdempotencyKey.objects.exists()


def test_a_huge_answer_is_not_stored_and_its_write_still_happens_once(client):
    first, second = (client.post("/api/answers_at_length/?write", headers=KEY) for _ in range(2))
    assert "text" in first.json()
    assert (second.status_code, second.json()["code"], Group.objects.count()) == (201, "already_done", 1)
    assert len(IdempotencyKey.objects.get().body) < 200


def test_a_failed_request_leaves_neither_its_write_nor_its_key(client):
    client.post("/api/writes_then_fails/", headers=KEY)
    assert not (Group.objects.exists() or IdempotencyKey.objects.exists())


@pytest.mark.parametrize("name", ["Tin Hats", ""], ids=["about to write", "refused"])
def test_a_request_that_a_copy_overtakes_gets_the_copys_answer(api, owner, monkeypatch, name):
    client, look = api(owner), idempotency._earlier_answer
    monkeypatch.setattr(idempotency, "_key_of", lambda request: idempotency.Key("same"))
    first = client.post("/api/v1/teams/", {"name": "Tin Hats", "game": "arena"})
    looks = iter([lambda key: None, look])
    monkeypatch.setattr(idempotency, "_earlier_answer", lambda key: next(looks)(key))
    second = client.post("/api/v1/teams/", {"name": name, "game": "arena"})
    assert (second.status_code, second.json(), owner.teams.count()) == (201, first.json(), 1)


@pytest.mark.parametrize("step", ["_earlier_answer", "_keep"])
def test_a_database_failure_is_a_plain_503_and_the_request_can_be_sent_again(api, monkeypatch, step):
    def register():
        return api().post("/api/v1/auth/register/", {"username": "robot", "password": PASSWORD}, headers=KEY)

    with monkeypatch.context() as failing:
        failing.setattr(idempotency, step, Mock(side_effect=OperationalError))
        answer = register()
    assert (answer.status_code, answer.json()["code"], User.objects.count()) == (503, "unavailable", 0)
    assert register().status_code == 201


def test_a_form_is_told_of_a_database_failure_in_words(client, monkeypatch):
    monkeypatch.setattr(idempotency, "_earlier_answer", Mock(side_effect=OperationalError))
    page = client.post("/play/now/", {"idempotency_key": "one"})
    assert (page.status_code, "cannot reach its database" in words(page)) == (503, True)
