"""Background work that spans apps."""

from paperworlds.services.idle_guests import purge_idle_guests

JOBS = [(24 * 3600, purge_idle_guests)]
