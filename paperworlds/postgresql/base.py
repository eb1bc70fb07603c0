"""Django's PostgreSQL backend, changed so that it never waits long on a dead connection and is quick to come back."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

try:
    import psycopg
except ImportError as error:
    raise ImproperlyConfigured(
        "PostgreSQL needs its client library, libpq, which is not installed. On Debian or Raspberry Pi OS, install "
        "libpq5. On Windows, install PostgreSQL and put its bin folder on the PATH."
    ) from error
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

CHECK_SECONDS = 1
RECONNECT_SECONDS = 1


class ImpatientConnection(psycopg.Connection[Any]):
    """Closes itself when the server is silent for too long, as it is after a firewall has dropped the connection."""

    silence_seconds: float | None = None

    def wait(self, gen: Any, *args: Any, **options: Any) -> Any:
        options.setdefault("timeout", self.silence_seconds)
        try:
            return super().wait(gen, *args, **options)
        except psycopg.errors._WaitTimeout:
            self.close()
            raise psycopg.OperationalError(f"PostgreSQL was silent for {options['timeout']:g} seconds.") from None

    def answers(self) -> bool:
        usual, self.silence_seconds = self.silence_seconds, CHECK_SECONDS
        try:
            ConnectionPool.check_connection(self)
        except psycopg.Error:
            return False
        finally:
            self.silence_seconds = usual
        return True


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(settings_dict, *args, **kwargs)
        pool = settings_dict["OPTIONS"].get("pool")
        if isinstance(pool, dict):
            # Left alone, the pool doubles its wait after each failure. Giving up early and starting again does not.
            pool.update(
                connection_class=ImpatientConnection,
                reconnect_timeout=RECONNECT_SECONDS,
                reconnect_failed=ConnectionPool.check,
            )

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if not isinstance(connection, ImpatientConnection) or connection.answers():
            return connection
        # Whatever broke this one has probably broken the rest, and the pool's own check would pause after each.
        connection.close()
        self.pool.drain()
        self.pool.putconn(connection)
        return super().get_new_connection(conn_params)

    def _configure_connection(self, connection: Any) -> bool:
        seconds = self.settings_dict.get("SILENCE_SECONDS")
        if seconds and isinstance(connection, ImpatientConnection):
            connection.silence_seconds = seconds
            # Otherwise a connection that is dropped in the middle of a move keeps the match locked for hours.
            connection.execute(f"SET idle_in_transaction_session_timeout = {int(seconds * 1000)}")
        return super()._configure_connection(connection)  # type: ignore[misc]
