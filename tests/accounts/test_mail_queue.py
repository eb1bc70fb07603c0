"""The queue, against a real SMTP server on loopback."""

import ssl
from datetime import timedelta
from email import message_from_bytes, policy
from unittest.mock import Mock

import environ
import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import QueuedMail, User
from accounts.services import mail_queue
from accounts.services.mail_queue import deliver_mail, queue_mail
from tests.support.services import free_port

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")]


class Mailbox:
    """`answers` holds what the server says to a command in place of accepting it."""

    def __init__(self):
        self.received, self.answers = [], {}

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.answers.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" not in self.answers:
            self.encrypted = server.transport.get_extra_info("ssl_object") is not None
            self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answers.get("DATA", "250 OK")


def check_login(server, session, envelope, mechanism, login):
    return AuthResult(success=(login.login, login.password) == (b"club", b"p@ss,word"), handled=False)


@pytest.fixture
def reader(settings, owner):
    settings.MAIL_ENABLED, settings.PUBLIC_URL, owner.email = True, "https://games.example", "owner@games.example"
    owner.save()
    return owner


@pytest.fixture
def use_url(settings):
    def use(url):
        for name, value in environ.Env.email_url_config(url).items():
            setattr(settings, name, value)

    return use


@pytest.fixture
def mailbox(request, use_url, tmp_path, monkeypatch):
    scheme = getattr(request, "param", "smtp+tls")
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    encryption = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False},
    }
    server = Controller(
        Mailbox(), "127.0.0.1", free_port(), authenticator=check_login, auth_required=True, **encryption[scheme]
    )
    server.start()
    use_url(f"{scheme}://club:p%40ss%2Cword@127.0.0.1:{server.port}")
    yield server.handler
    server.stop()


def let_pass(time):
    QueuedMail.objects.update(due_at=F("due_at") - time, created_at=F("created_at") - time)


@pytest.mark.parametrize("mailbox", ["smtp+tls", "smtp+ssl"], indirect=True)
def test_an_email_arrives_once_and_encrypted(reader, mailbox):
    queue_mail(reader, "東京ゾンビ\r\nBcc: x@example.com", "Åsa's <b>turn</b>", topic="news")
    deliver_mail()
    deliver_mail()
    (mail,) = mailbox.received
    assert (mail["To"], mail["Subject"], mail["Bcc"]) == (reader.email, "東京ゾンビ Bcc: x@example.com", None)
    assert mail.get_content().strip() == "Åsa's <b>turn</b>"
    assert mailbox.encrypted
    assert not QueuedMail.objects.exists()


@pytest.mark.parametrize("command", ["RCPT", "DATA"])
@pytest.mark.parametrize(("code", "delivered"), [(451, 1), (554, 0)])
def test_not_now_is_tried_again_and_never_is_not_and_both_are_logged(reader, mailbox, caplog, command, code, delivered):
    queue_mail(reader, "News", "Text", topic="news")
    mailbox.answers[command] = f"{code} No"
    deliver_mail()
    assert any(str(code) in record.message for record in caplog.records if record.name == mail_queue.__name__)
    mailbox.answers.clear()
    deliver_mail()
    assert mailbox.received == []
    let_pass(timedelta(seconds=30))
    deliver_mail()
    assert (len(mailbox.received), QueuedMail.objects.count()) == (delivered, 0)


@pytest.mark.parametrize("fault", ["password", "certificate"])
def test_an_email_waits_while_the_sites_own_settings_are_wrong(reader, mailbox, settings, monkeypatch, fault):
    if fault == "password":
        settings.EMAIL_HOST_PASSWORD = "wrong"
    else:
        monkeypatch.delenv("SSL_CERT_FILE")
    queue_mail(reader, "News", "Text", topic="news")
    deliver_mail()
    assert (mailbox.received, QueuedMail.objects.get().attempts) == ([], 1)


def test_waits_double_up_to_an_hour_and_end_after_two_days(reader, use_url, caplog):
    use_url(f"smtp://127.0.0.1:{free_port()}")
    queue_mail(reader, "News", "Text", topic="news")
    waits = []
    for _ in range(9):
        deliver_mail()
        wait = QueuedMail.objects.get().due_at - timezone.now()
        waits.append(round(wait / timedelta(seconds=30)))
        let_pass(wait)
    assert waits == [1, 2, 4, 8, 16, 32, 64, 120, 120]
    let_pass(timedelta(days=2))
    deliver_mail()
    assert not QueuedMail.objects.exists()
    assert "will not be sent" in caplog.text


def test_with_mail_down_a_reset_answers_alike_for_every_address(reader, client, use_url):
    use_url(f"smtp://127.0.0.1:{free_port()}")
    addresses = (reader.email, reader.email, "stranger@games.example")
    answers = {client.post("/accounts/password/reset/", {"email": address}).url for address in addresses}
    assert answers == {"/accounts/password/reset/done/"}
    assert QueuedMail.objects.get().address == reader.email


def test_an_email_is_undone_with_whatever_caused_it(reader):
    with transaction.atomic():
        queue_mail(reader, "News", "Text", topic="news")
        transaction.set_rollback(True)
    assert not QueuedMail.objects.exists()


@pytest.mark.parametrize("change", [{"email": "new@games.example"}, {"is_active": False}])
def test_nothing_goes_to_an_address_that_was_given_up_meanwhile(reader, mailoutbox, change):
    queue_mail(reader, "News", "Text", topic="news")
    User.objects.update(**change)
    deliver_mail()
    assert (mailoutbox, QueuedMail.objects.count()) == ([], 0)


def test_a_second_worker_sends_nothing_that_the_first_has_taken(reader, mailoutbox, monkeypatch):
    for topic in "abc":
        queue_mail(reader, topic, "Text", topic=topic)
    send = mail_queue._send

    def send_after_another_worker_has_run(mail):
        deliver_mail()
        return send(mail)

    monkeypatch.setattr(mail_queue, "_send", send_after_another_worker_has_run)
    deliver_mail()
    assert sorted(mail.subject for mail in mailoutbox) == ["a", "b", "c"]


def test_an_email_outlives_a_worker_that_died_sending_it(reader, mailoutbox, monkeypatch):
    queue_mail(reader, "News", "Text", topic="news")
    with monkeypatch.context() as dying, pytest.raises(SystemExit):
        dying.setattr(mail_queue, "_send", Mock(side_effect=SystemExit))
        deliver_mail()
    let_pass(mail_queue.CLAIMED_FOR)
    deliver_mail()
    assert len(mailoutbox) == 1


def test_a_slow_mail_server_does_not_make_the_job_look_stuck(reader, settings, monkeypatch):
    for number in range(40):
        queue_mail(reader, "News", "Text", topic=str(number))
    seconds = [0]

    def send_slowly(mail):
        seconds[0] += settings.EMAIL_TIMEOUT
        return True

    monkeypatch.setattr(mail_queue, "monotonic", lambda: seconds[0])
    monkeypatch.setattr(mail_queue, "_send", send_slowly)
    deliver_mail()
    assert 0 < seconds[0] < settings.JOB_STUCK_SECONDS
