from django.urls import path

from . import views

urlpatterns = [path("results/<slug:attempt_id>/", views.result, name="result")]
