"""The real settings, less the waits that a test's server has no use for."""

from paperworlds.settings import *  # noqa: F403
from paperworlds.settings import notices, security
from paperworlds.settings.environment import env

# The second is for the passwords in a release's database.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", "django.contrib.auth.hashers.PBKDF2PasswordHasher"]
SOCKET_TRUSTED_SECONDS = env.float("TEST_SOCKET_TRUSTED_SECONDS", security.SOCKET_TRUSTED_SECONDS)
NOTICE_WAIT_SECONDS = 0.0
TURN_WAIT_SECONDS = env.float("TEST_TURN_WAIT_SECONDS", notices.TURN_WAIT_SECONDS)
