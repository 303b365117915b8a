from django.urls import path

from . import views

urlpatterns = [path("players/<int:player_id>/", views.profile, name="profile")]
