from django.urls import path

from .views import installing, pages

urlpatterns = [
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
    path("offline/", pages.offline, name="offline"),
    path("offline/<slug:language>.json", pages.download, name="offline-pages"),
]
