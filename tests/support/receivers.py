"""Stand-ins on loopback for Discord, Slack, a program that takes signed JSON, and a push service with its browsers.

Each refuses what its service's documentation says that the service refuses. Push follows RFC 8030, 8291 and 8292, and
is decrypted here without the library that encrypted it.
"""

import hmac
import json
import re
import secrets
import threading
import time
from base64 import b64decode, b64encode, urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

CURVE = ec.SECP256R1()


class Receivers:
    """One server, on which `discord()`, `slack()`, `program()` and `browser()` each make a new address."""

    def __init__(self):
        self.by_path, self.strays = {}, []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.receivers = self
        self.host = f"127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        for receiver in self.by_path.values():
            receiver.awake.set()
        self._server.shutdown()
        self._server.server_close()

    def discord(self):
        return Discord(self, f"/api/webhooks/{secrets.randbelow(10**18)}/{secrets.token_urlsafe()}")

    def slack(self):
        return Slack(self, f"/services/T000/B000/{secrets.token_hex(12)}")

    def program(self):
        return Program(self, f"/hooks/{secrets.token_hex(6)}")

    def browser(self, site_key):
        return Browser(self, f"/push/{secrets.token_hex(12)}", site_key)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        path, _, query = self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = SimpleNamespace(headers=self.headers, query=parse_qs(query), body=body)
        if receiver := self.server.receivers.by_path.get(path):
            status, headers, text = receiver.answer(request)
        else:
            self.server.receivers.strays.append(path)
            status, headers, text = 404, {}, ""
        with suppress(OSError):
            self.send_response(status)
            for name, value in ({"Content-Length": len(text)} | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(text.encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


class Receiver:
    """`messages` are those it took. It gives each of `next_answers` first, and answers nothing unless it is `awake`."""

    def __init__(self, receivers, path):
        self.origin = f"http://{receivers.host}"
        self.url = self.origin + path
        self.requests, self.messages, self.next_answers = [], [], []
        self.awake = threading.Event()
        self.awake.set()
        receivers.by_path[path] = self

    def answer(self, request):
        self.requests.append(request)
        self.awake.wait()
        return self.next_answers.pop(0) if self.next_answers else self.take(request)


class Discord(Receiver):
    def __init__(self, *args):
        super().__init__(*args)
        self.pinged = []

    def take(self, request):
        message = json.loads(request.body)
        content = message.get("content", "")
        if request.headers["Content-Type"] != "application/json" or not 0 < len(content) <= 2000:
            return 400, {}, json.dumps({"code": 50035, "message": "Invalid Form Body"})
        if message.get("allowed_mentions", {"parse": ["everyone", "users", "roles"]}).get("parse"):
            self.pinged += re.findall(r"@everyone|@here|<@&?\d+>", content)
        self.messages.append(content)
        return (200, {}, json.dumps({"content": content})) if request.query.get("wait") == ["true"] else (204, {}, "")

    def slow_down(self, seconds):
        body = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
        self.next_answers.append((429, {"X-RateLimit-Scope": "user"}, json.dumps(body)))


class Slack(Receiver):
    def __init__(self, *args):
        super().__init__(*args)
        self.pinged = []

    def take(self, request):
        message = json.loads(request.body)
        if not message.get("text"):
            return 400, {}, "no_text"
        self.pinged += re.findall(r"<[!@][^>]+>", message["text"])
        if message.get("link_names") or message.get("parse") == "full":
            self.pinged += re.findall(r"@\w+", message["text"])
        self.messages.append(message["text"])
        return 200, {}, "ok"

    def slow_down(self, seconds):
        self.next_answers.append((429, {"Retry-After": seconds}, "rate_limited"))


class Program(Receiver):
    """It checks each signature with its `secret`, as the Standard Webhooks specification says to."""

    secret = ""

    def take(self, request):
        id, at, signatures = (request.headers[f"webhook-{name}"] for name in ("id", "timestamp", "signature"))
        key = b64decode(self.secret.removeprefix("whsec_"))
        expected = b64encode(hmac.digest(key, f"{id}.{at}.".encode() + request.body, "sha256")).decode()
        if f"v1,{expected}" not in signatures.split() or abs(time.time() - int(at)) > 300:
            return 401, {}, ""
        self.messages.append(json.loads(request.body))
        return 204, {}, ""


class Browser(Receiver):
    """One subscription, made with the site's public key, and the private key that only its browser would have."""

    def __init__(self, receivers, path, site_key):
        super().__init__(receivers, path)
        self.site_key, self._key, self._auth = site_key, ec.generate_private_key(CURVE), secrets.token_bytes(16)
        keys = {"p256dh": _to_text(_point(self._key)), "auth": _to_text(self._auth)}
        self.subscription = {"endpoint": self.url, "expirationTime": None, "keys": keys}

    def take(self, request):
        if not request.headers.get("TTL", "").isdigit() or request.headers["Content-Encoding"] != "aes128gcm":
            return 400, {}, ""
        if len(request.body) > 4096:
            return 413, {}, ""
        token, key = re.fullmatch(r"vapid t=([^,]+), ?k=(.+)", request.headers["Authorization"]).groups()
        claims = _verified(token, key)
        lasts = claims["exp"] - time.time()
        has_contact = claims["sub"].startswith(("mailto:", "https:"))
        if not (key == self.site_key and claims["aud"] == self.origin and 0 < lasts <= 86400 and has_contact):
            return 403, {}, ""
        self.messages.append(json.loads(decrypt(request.body, self._key, self._auth)))
        return 201, {"Location": f"{self.origin}/messages/{len(self.messages)}"}, ""


def decrypt(body, private_key, auth_secret):
    """A body of one record: a salt, the record size, the sender's public key, and the encrypted text."""
    salt, key_end = body[:16], 21 + body[20]
    sender, sealed = body[21:key_end], body[key_end:]
    shared = private_key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
    material = HKDF(SHA256(), 32, auth_secret, b"WebPush: info\0" + _point(private_key) + sender).derive(shared)
    key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
    padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


def to_bytes(text):
    return urlsafe_b64decode(text + "==")


def _verified(token, key):
    signed, _, signature = token.rpartition(".")
    halves = (int.from_bytes(half) for half in (to_bytes(signature)[:32], to_bytes(signature)[32:]))
    signer = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, to_bytes(key))
    signer.verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
    return json.loads(to_bytes(signed.partition(".")[2]))


def _point(private_key):
    return private_key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def _to_text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")
