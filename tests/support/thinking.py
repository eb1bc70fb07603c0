"""A stand-in for a computer's thought. It imports no Django, so a thinking process can load it."""

import os
import time


def think(level, released):
    """An expert's thought lasts until the file `released` exists. The answer is the process's niceness."""
    while level == "expert" and not released.exists():
        time.sleep(0.01)
    return os.nice(0)
