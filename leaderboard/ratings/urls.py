from django.urls import path

from . import views

urlpatterns = [
    path("ratings/", views.skill, name="ratings"),
    path("ratings.csv", views.skill, {"as_csv": True}, name="ratings-csv"),
]
