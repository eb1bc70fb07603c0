"""The `paperworlds` command."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# These need only the rules, so they skip the settings and never touch the data folder.
RULES_ONLY = ("replay", "simulate")


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    if name in RULES_ONLY:
        import_module(f"games.management.commands.{name}").Command().run_from_argv(sys.argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "paperworlds.settings")
    try:
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(str(error))
