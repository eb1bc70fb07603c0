"""For a server whose tests would otherwise wait out the real time limits."""

from tests.e2e.server_settings import *  # noqa: F403

DATABASE_SILENCE_SECONDS = 5.0
