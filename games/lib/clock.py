"""Measuring how far the machine's wall clock has been set back.

The monotonic clock is never set, so the offset between the two clocks changes only when the wall
clock steps. All processes on a machine share the monotonic clock, until the machine restarts.
"""

import secrets
import time
from pathlib import Path

from django.utils import timezone

_LINUX_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
BOOT_ID = _LINUX_BOOT_ID.read_text().strip() if _LINUX_BOOT_ID.exists() else secrets.token_hex(16)
"""Offsets can be compared only under the same id. Outside Linux, each process has its own."""


# The clocks cannot be read at one instant. Each function reads them in the order in which a delay
# makes a step look smaller, so that a delay is never taken for a step.
def offset_ms() -> int:
    wall = timezone.now().timestamp()
    return int(1000 * (wall - time.monotonic()))


def stepped_back_ms(earlier_offset_ms: int) -> int:
    """How far the wall clock has gone back since `offset_ms` gave this value."""
    monotonic = time.monotonic()
    return max(0, int(earlier_offset_ms - 1000 * (timezone.now().timestamp() - monotonic)))
