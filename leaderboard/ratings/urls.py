from django.urls import path

from . import views

urlpatterns = [
    path("ratings/", views.ratings_page, name="ratings"),
    path("ratings.csv", views.ratings_page, {"as_csv": True}, name="ratings-csv"),
]
