import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_http = get_asgi_application()

from games.realtime.routing import websockets  # noqa: E402 - needs the models loaded

application = ProtocolTypeRouter({"http": _http, "websocket": websockets})
