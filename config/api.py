"""The HTTP API, put together from the apps' routers."""

from ninja import NinjaAPI

from games.api import attempts, challenges, errors, guests, solver
from leaderboard import api as boards

api = NinjaAPI(
    title="SameDeal",
    version="1",
    description="Challenges, attempts and boards. Moves travel over websockets: see docs/api.md.",
    urls_namespace="api",
    docs_url=None,  # The interactive page would load its scripts from another host.
)
errors.install(api)
for module in (guests, challenges, attempts, solver, boards):
    api.add_router("", module.router)
