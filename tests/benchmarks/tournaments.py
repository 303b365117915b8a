"""The benchmark of a large league's table, against the board of one of its rounds."""

from statistics import median

from tests.benchmarks import servers
from tests.benchmarks.browser import Browser

ENTRANTS, ROUNDS = 5000, 30
_REQUESTS, _TURNS = 100, 5


async def league(site):
    """Ten readers, ranked from top to bottom, load the table and a board in turn."""
    made = site.seed(f"league({ENTRANTS}, {ROUNDS})")
    readers = [Browser(site.port, cookies={"samedeal_session": each}) for each in made["sessions"]]
    cup, board = f"/tournaments/{made['id']}", f"/challenges/{made['slug']}"

    async def cost(path, readers):
        before = servers.cpu_seconds(site)
        for turn in range(_REQUESTS):
            await readers[turn % len(readers)].request("GET", path)
        return 1000 * (servers.cpu_seconds(site) - before) / _REQUESTS

    for name, paths in {
        "The API's table": (f"/api/v1{cup}/table", f"/api/v1{board}/leaderboard"),
        "The page": (f"{cup}/", f"{board}/"),
        "The page's refresh": (f"{cup}/overview/", f"{board}/boards/"),
    }.items():
        costs = [[await cost(path, readers[:10]) for path in paths] for _ in range(_TURNS)]
        table, baseline = map(median, zip(*costs, strict=True))
        yield (
            f"{name}, at {ENTRANTS:,} entrants and {ROUNDS} rounds: {table:.1f} ms of CPU, against "
            f"{baseline:.1f} ms for a round's board: ratio {table / baseline:.2f}"
        )
    table, baseline = [await cost(path, readers[10:]) for path in paths]
    yield (
        f"A reader's first refresh after a change: {table:.1f} ms of CPU, against "
        f"{baseline:.1f} ms: ratio {table / baseline:.2f}"
    )
    yield (
        f"Scoring a new result in its open round: {made['one']:.2f} s of CPU, against "
        f"{made['all']:.2f} s for all {ROUNDS} rounds"
    )
