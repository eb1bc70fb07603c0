import atexit
import os
import shutil
import tempfile

os.environ["PAPERWORLDS_DATA"] = tempfile.mkdtemp(prefix="paperworlds-tests-")
atexit.register(shutil.rmtree, os.environ["PAPERWORLDS_DATA"], ignore_errors=True)
os.environ["PAPERWORLDS_RATE_LIMITS"] = "off"
# No test, and no server that a test starts, can post to Discord, Slack or a real push service.
os.environ["PAPERWORLDS_KNOWN_SERVICES"] = "off"
os.environ["PAPERWORLDS_WEBHOOK_HOSTS"] = ""

from paperworlds.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Each test client would otherwise list every static file. Only real servers are asked for one.
SERVESTATIC_USE_FINDERS = SERVESTATIC_USE_STATIC_ROOT = False
# Tests clear the cache, which on Redis would also wipe the rate limits of those running beside them.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
