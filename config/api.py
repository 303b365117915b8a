"""The HTTP API, put together from the apps' routers."""

from ninja import NinjaAPI

from games.api import attempts, challenges, clubs, errors, guests, races, reports, solver
from leaderboard import api as boards
from leaderboard import standings_api as standings

api = NinjaAPI(
    title="SameDeal",
    version="1",
    description="Challenges, races, clubs and boards. Moves travel over websockets: docs/api.md.",
    urls_namespace="api",
    docs_url=None,  # The interactive page would load its scripts from another host.
)
errors.install(api)
for module in (guests, challenges, attempts, solver, boards, races, clubs, standings, reports):
    api.add_router("", module.router)
