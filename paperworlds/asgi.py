"""The ASGI application. Its server must support lifespan events, which start the background work."""

import os

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

from paperworlds.file_limit import FileLimit

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "paperworlds.settings")
# Only a server is this impatient. A migration or a backup may take as long as it needs.
settings.DATABASES["default"]["SILENCE_SECONDS"] = settings.DATABASE_SILENCE_SECONDS
_pages = get_asgi_application()
# By name, because the routes import models, which exist only once the line above has run.
application = FileLimit(import_string("paperworlds.routing.route")(_pages))
