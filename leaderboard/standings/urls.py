from django.urls import path

from . import views

urlpatterns = [
    path("standings/", views.standings_page, name="standings"),
    path("standings.csv", views.standings_page, {"as_csv": True}, name="standings-csv"),
]
