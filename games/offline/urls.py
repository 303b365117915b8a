from django.urls import path

from .views import installing, pages

# `StaticMiddleware` has taken the fingerprint out of these paths.
_RELEASE = "static/offline/<slug:release>/<slug:language>"

urlpatterns = [
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("offline/", pages.offline, name="offline"),
    path(f"{_RELEASE}/worker.js", installing.service_worker),
    path(f"{_RELEASE}/pages.json", pages.download),
]
