"""Benchmarks of a busy daily's page and of an old site. Each yields its report."""

from contextlib import closing
from statistics import median

from tests.benchmarks import servers
from tests.benchmarks.browser import Browser

READERS = 1000
ROUNDS = 3


async def _cpu_ms_each(server, path, readers):
    """Each reader is a dictionary of cookies. They take turns on one open connection."""
    with closing(Browser(server.port)) as browser:
        before = servers.cpu_seconds(server)
        for cookies in readers:
            browser.cookies = cookies
            await browser.request("GET", path)
        return 1000 * (servers.cpu_seconds(server) - before) / len(readers)


async def daily(site):
    """A daily with 50,000 results. Before each round, a new result changes its first page."""
    slug, players = site.seed(f"busy_daily(50_000, {READERS})")
    visitors = [{} for _ in range(READERS)]
    await _cpu_ms_each(site, f"/challenges/{slug}/", players + visitors)
    with servers.BareView(site) as bare:
        for name, part, readers in (
            ("The page, anonymous", "", visitors),
            ("The page, signed in", "", players),
            ("A refresh of the boards, anonymous", "boards/", visitors),
            ("A refresh of the boards, signed in", "boards/", players),
        ):
            rounds = []
            for _ in range(ROUNDS):
                site.seed(f"new_leader({slug!r})")
                ours = await _cpu_ms_each(site, f"/challenges/{slug}/{part}", readers)
                theirs = await _cpu_ms_each(bare, "/", [{}] * READERS)
                rounds.append((ours, theirs, ours / theirs))
            ours, theirs, ratio = map(median, zip(*rounds, strict=True))
            yield f"{name}: {ours:.1f} ms of CPU, against {theirs:.2f} ms: {ratio:.2f} bare views"


async def age(site):
    """Every page and API route on a site of a year, against a small one."""
    with servers.new_site() as old:
        for each in (site, old):
            each.kill()  # The requests are made inside the process that measures them.
            each.environment["SAMEDEAL_RATE_LIMITS"], each.timeout_seconds = "off", 800
        databases = (site.seed("past('SMALL')"), old.seed("past('OLD')"))
        found, unknown = site.seed(f"costs{databases}")
    for state in ("warm", "empty"):
        ratios = sorted(
            ((x[state][1] / x[state][0], name) for name, x in found.items()), reverse=True
        )
        over = sum(ratio > 2 for ratio, _ in ratios)
        yield (
            f"{len(found)} requests on the old site against the small one, with the cache {state}: "
            f"median ratio {median(ratio for ratio, _ in ratios):.2f}, and {over} above 2"
        )
        for ratio, name in ratios[: over + 4]:
            few, many = found[name][state]
            yield f"  {ratio:.2f}: {name}, {many:.1f} ms against {few:.1f} ms"
    if unknown:
        yield f"Not measured, because routes.py has no value for a parameter: {', '.join(unknown)}"
