"""The URL routes of the websockets."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from .consumers import BoardsSocket, PlaySocket, RaceSocket, WatchSocket

_ROUTES: dict[str, Any] = {
    r"^ws/play/(?P<attempt_id>[^/]+)/?$": PlaySocket,
    r"^ws/watch/(?P<attempt_id>[^/]+)/?$": WatchSocket,
    r"^ws/boards/(?P<slug>[^/]+)/?$": BoardsSocket,
    r"^ws/race/(?P<race_id>[^/]+)/?$": RaceSocket,
    r"": WebsocketDenier,
}
_patterns: list[Any] = [re_path(route, socket.as_asgi()) for route, socket in _ROUTES.items()]

websockets = URLRouter(_patterns)
