"""The ASGI application. Its server must support lifespan events, which start the background work."""

import os

from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "paperworlds.settings")
_pages = get_asgi_application()
# By name, because the routes import models, which exist only once the line above has run.
application = import_string("paperworlds.routing.route")(_pages)
