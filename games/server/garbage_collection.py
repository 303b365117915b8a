"""When to collect all garbage, which stops every socket for about 0.1 ms for each that is open.

Python does it by a count of allocations, which busy sockets run up every minute or so. Here it
waits until the heap is well beyond what the open connections account for.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

_BLOCKS_A_CONNECTION = 400
_LOOK_SECONDS = 5
_NEVER = 2**31 - 1


async def collect_when_due(connections: Sized) -> None:
    gc.collect()
    gc.freeze()  # What is loaded by now stays, so no collection needs to visit it.
    gc.set_threshold(1000, 5, _NEVER)
    loaded = left = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        in_use = max(left, loaded + _BLOCKS_A_CONNECTION * len(connections))
        if sys.getallocatedblocks() > 1.5 * in_use:
            gc.collect()
            left = sys.getallocatedblocks()
