"""The baseline for pages: a bare Django view on stock daphne, with no middleware."""

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import path

settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["*"], SECRET_KEY="not used")
urlpatterns = [path("", lambda request: HttpResponse("Hello"))]
application = get_asgi_application()
