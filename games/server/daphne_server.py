"""The daphne server, set up to use this package's transport, request and websocket classes."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from .event_loop import loop

# isort: split
import autobahn.websocket.protocol
import daphne.server
from daphne.endpoints import build_endpoint_description_strings

from games.lib import limits
from games.lib.proxies import forwarded

from . import backpressure, downloads, garbage_collection, http
from .channel import Channel
from .receive_queue import ReceiveQueue
from .websocket import WebSocket

logger = logging.getLogger(__name__)

_CHECKS_PER_BATCH = 25
_BACKLOG = 4096  # The default of 50 waiting connections is too few for the rush when a daily opens.


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(
        self,
        application: object,
        address: str,
        port: int,
        on_ready: Callable[[int], None],
        *,
        on_start: Callable[[], None] = lambda: None,
        signal_handlers: bool = True,
    ) -> None:
        """`on_ready` gets the port once the server listens. `on_start` runs on the event loop."""
        self._on_start = on_start
        self._tasks: set[asyncio.Task[None]] = set()
        (endpoint,) = build_endpoint_description_strings(host=address, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={_BACKLOG}"],
            ready_callable=lambda: on_ready(self.listening_addresses[0][1]),
            signal_handlers=signal_handlers,
            # These outlast any wait for a query, so that a failed handshake can give its reason.
            websocket_handshake_timeout=150,
            websocket_connect_timeout=150,
        )

    def run(self) -> None:
        """Serve until stopped. Raises `OSError` if the address cannot be listened on."""
        self._failure: OSError | None = None
        super().run()
        if self._failure:
            raise self._failure

    def listen_error(self, failure: Any) -> None:
        self._failure = failure.value.socketError
        self.stop()

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        port.transport = http.Transport
        self.ws_factory.protocol = WebSocket
        self.ws_factory.failByDrop = False  # Answer a bad frame with a close frame that says why.
        self.http_factory.buildProtocol = self._build_channel
        # Nobody reads these two logs, but formatting them is a sixteenth of a player's arrival.
        self.http_factory.log = lambda request: None
        vars(autobahn.websocket.protocol)["pformat"] = lambda options: ""
        loop.call_soon(self._on_loop_started)

    def _build_channel(self, address: object) -> Channel:
        channel = Channel()
        channel.factory, channel.timeOut = self.http_factory, self.http_factory.timeOut
        return channel

    def _on_loop_started(self) -> None:
        self._on_start()
        self._spawn(garbage_collection.collect_when_due(self.connections))

    def _spawn(self, coroutine: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def kill_all_applications(self) -> Any:
        """Tell every socket's client to reconnect. daphne calls this on SIGTERM and Ctrl+C."""
        logger.info("Stopping.")
        for protocol in self.connections:
            if isinstance(protocol, WebSocket):
                protocol.close_for_restart()
        return super().kill_all_applications()

    def timeout_checker(self) -> None:
        """Check the connections in batches. daphne checks them all at once, while moves wait."""
        self._spawn(self._check_timeouts())

    async def _check_timeouts(self) -> None:
        try:
            for count, protocol in enumerate(list(self.connections), start=1):
                if protocol in self.connections:
                    protocol.check_timeouts()
                if count % _CHECKS_PER_BATCH == 0:
                    await asyncio.sleep(0.01)
        finally:
            asyncio.get_running_loop().call_later(2, self.timeout_checker)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            address = limits.scope_address(forwarded(scope))
            scope["extensions"] = {backpressure.EXTENSION: protocol.apply_limits(address)}
            return ReceiveQueue(super().create_application(protocol, scope))
        scope["extensions"] = {downloads.EXTENSION: protocol}
        return super().create_application(protocol, scope)
