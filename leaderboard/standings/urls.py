from django.urls import path

from . import views

urlpatterns = [
    path("standings/", views.points, name="standings"),
    path("standings.csv", views.points, {"as_csv": True}, name="standings-csv"),
]
