"""Settings, all taken from the environment. docs/deploying.md lists the variables."""

from paperworlds.settings.api import *  # noqa: F403
from paperworlds.settings.base import *  # noqa: F403
from paperworlds.settings.mail import *  # noqa: F403
from paperworlds.settings.notices import *  # noqa: F403
from paperworlds.settings.pages import *  # noqa: F403
from paperworlds.settings.security import *  # noqa: F403
from paperworlds.settings.storage import *  # noqa: F403
