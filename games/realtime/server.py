"""daphne, with flow control and arrival times on its websockets."""

import socket
from collections.abc import Callable
from typing import Any

import daphne.server
from daphne.endpoints import build_endpoint_description_strings

from . import flow
from .arrival import StampingQueue

_BACKLOG = 1024  # daphne's 50 is too few for the rush when a daily opens.
_SEND_BUFFER = 64 * 1024  # Left alone, the kernel hides megabytes of lag.


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(
        self,
        application: object,
        address: str,
        port: int,
        on_ready: Callable[[int], None],
        *,
        signal_handlers: bool = True,
    ) -> None:
        """`on_ready` is given the port, once the server is listening on it."""
        (endpoint,) = build_endpoint_description_strings(host=address, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={_BACKLOG}"],
            ready_callable=lambda: on_ready(self.listening_addresses[0][1]),
            signal_handlers=signal_handlers,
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

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            transport = protocol.transport
            transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
            transport.setTcpNoDelay(True)
            scope["extensions"] = {flow.EXTENSION: flow.Flow()}
            transport.unregisterProducer()  # The HTTP channel, which has done its part.
            transport.registerProducer(scope["extensions"][flow.EXTENSION], True)
            return StampingQueue(super().create_application(protocol, scope))
        return super().create_application(protocol, scope)
