from django.urls import path

from . import views

urlpatterns = [
    path("report/player/<int:player_id>/", views.name, name="report-name"),
    path("report/result/<slug:attempt_id>/", views.result, name="report-result"),
]
