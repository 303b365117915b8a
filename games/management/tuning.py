"""Setting the interpreter up for many sockets."""

import resource
import sys
from contextlib import suppress

_FILES = 65_536


def tune() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _FILES if hard == resource.RLIM_INFINITY else min(hard, _FILES)
    with suppress(ValueError, OSError):  # Each socket is a file, and the usual limit is 1,024.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))

    # The event loop waits this long for each busy thread, whenever it comes back from the kernel.
    sys.setswitchinterval(0.001)
