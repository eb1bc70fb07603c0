"""Where webhooks and web push may go, and how soon notices are sent."""

import re

from django.core.exceptions import ImproperlyConfigured

from paperworlds.settings.environment import env

KNOWN_SERVICES = env.str("PAPERWORLDS_KNOWN_SERVICES", "on").lower() != "off"
WEBHOOK_HOSTS = env.str("PAPERWORLDS_WEBHOOK_HOSTS", "").lower().replace(",", " ").split()
for _host in WEBHOOK_HOSTS:
    if not re.fullmatch(r"([a-z0-9_.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", _host):
        raise ImproperlyConfigured(f"PAPERWORLDS_WEBHOOK_HOSTS has {_host!r}. Write each as host or host:port.")

# A notice waits this long, so that several travel together and someone who acts at once gets none.
NOTICE_WAIT_SECONDS = 5.0
# Someone at the board moves before this, and so is not told that it is their turn.
TURN_WAIT_SECONDS = 30.0
