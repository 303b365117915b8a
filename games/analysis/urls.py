from django.urls import path

from . import views

urlpatterns = [
    path("review/<slug:attempt_id>/", views.review, name="review"),
]
