#!/usr/bin/env python3
"""The `paperworlds` command, run from a checkout."""

from paperworlds.cli import main

if __name__ == "__main__":
    main()
