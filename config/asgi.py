"""The ASGI application, which serves both HTTP and websockets."""

import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from games.lib.proxies import behind_proxies  # noqa: E402 - these need Django set up
from games.realtime.routing import websockets  # noqa: E402
from games.server.handler import Handler  # noqa: E402

application = behind_proxies(ProtocolTypeRouter({"http": Handler(), "websocket": websockets}))
