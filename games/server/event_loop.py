"""Running Twisted on uvloop. Import this before daphne's server, which would take asyncio's."""

import uvloop
from twisted.internet import asyncioreactor

loop = uvloop.new_event_loop()
asyncioreactor.install(loop)
