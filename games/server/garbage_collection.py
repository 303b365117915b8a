"""Deciding when to run a full garbage collection.

A full collection stops the process for about 0.1 ms per open socket. Python starts one after a
number of allocations, which a busy server reaches every minute or so. This module starts one only
when the heap is much larger than the open connections would explain.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

_BLOCKS_PER_CONNECTION = 400
_CHECK_EVERY_SECONDS = 5
_YOUNG_OBJECTS = 10_000
"""More than a batch of moves holds, so that its objects are freed before a collection sees them."""
_NEVER = 2**31 - 1


async def collect_when_due(connections: Sized) -> None:
    gc.collect()
    gc.freeze()  # The modules loaded by now stay for good, so no collection needs to visit them.
    gc.set_threshold(_YOUNG_OBJECTS, 2, _NEVER)
    at_start = after_collection = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_CHECK_EVERY_SECONDS)
        expected = max(after_collection, at_start + _BLOCKS_PER_CONNECTION * len(connections))
        if sys.getallocatedblocks() > 1.5 * expected:
            gc.collect()
            after_collection = sys.getallocatedblocks()
