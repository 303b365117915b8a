from django.contrib import admin
from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView
from django_tasks_db.models import DBTaskResult
from ninja.openapi.views import openapi_json

from games.views import accounts, errors

from .api import api

admin.site.unregister(DBTaskResult)  # A job's arguments hold secret deals.
admin.site.index_template = "desk/admin_index.html"
admin.site.site_header = admin.site.site_title = "SameDeal"

urlpatterns = [
    path("", include("leaderboard.urls")),
    path("", include("games.urls")),
    path("favicon.ico", RedirectView.as_view(url=static("img/mark.svg"))),
    path("api/v1/", api.urls),
    path("openapi.json", openapi_json, {"api": api}),
    # One way in and out, so that the admin too merges a guest's games and closes sockets.
    path("admin/logout/", accounts.SignOut.as_view()),
    path("admin/login/", accounts.SignIn.as_view(next_page="admin:index")),
    path("admin/desk/", include("games.desk.urls")),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
