from django.urls import path

from . import views

urlpatterns = [
    path("tournaments/<slug:tournament_id>/slips/", views.sheet, name="slips"),
    path(
        "tournaments/<slug:tournament_id>/slips/<int:player_id>/replace/",
        views.replace,
        name="replace-slip",
    ),
    path("slip/", views.sign_in, name="slip-code"),
    path("slip/<slug:code>/", views.sign_in, name="slip"),
]
