"""Where this installation keeps things."""

import os
import secrets
import tempfile
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_dir

env = environ.Env()

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries templates, static files and rules inside the package. A checkout keeps them at its root.
ASSETS_DIR = _PACKAGE.parent if (_PACKAGE.parent / "manage.py").exists() else _PACKAGE / "bundled"
DATA_DIR = Path(env.str("PAPERWORLDS_DATA", "") or user_data_dir("paperworlds", appauthor=False)).expanduser().resolve()
KEY_FILE = DATA_DIR / "secret_key"
PUBLIC_URL = env.str("PAPERWORLDS_URL", "").rstrip("/")
REDIS_URL = env.str("REDIS_URL", "")

try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
except OSError as error:
    raise ImproperlyConfigured(f"Cannot make the data folder {DATA_DIR}: {error.strerror}.") from None


def stored_secret_key() -> str:
    """The key in the data folder, made on first use."""
    if not KEY_FILE.exists():
        with tempfile.NamedTemporaryFile("w", dir=DATA_DIR) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            # Linking fails if the name exists, so processes that start together agree on one key.
            try:
                os.link(draft.name, KEY_FILE)
            except FileExistsError:
                pass
            except OSError:
                KEY_FILE.write_text(Path(draft.name).read_text())
    return KEY_FILE.read_text().strip()
