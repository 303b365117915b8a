"""Making a file survive a power cut."""

import os
import sys
from contextlib import suppress


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # A network volume, such as a backup may go to, has no such call.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
