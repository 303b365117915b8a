"""Tuning the process to serve many sockets."""

import resource
import sys
from contextlib import suppress

_MAX_OPEN_FILES = 65_536


def tune() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MAX_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _MAX_OPEN_FILES)
    with suppress(ValueError, OSError):  # Each socket is a file, and the usual limit is 1,024.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))

    # After each system call, the event loop can wait this long for each busy thread to give up the
    # GIL.
    sys.setswitchinterval(0.001)
