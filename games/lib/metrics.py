"""This process's Prometheus metrics. docs/production.md says which ones to watch."""

from prometheus_client import Counter, Gauge, Histogram

_BUCKET_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

SOCKETS = Gauge("samedeal_sockets", "Open websockets.", ["kind"])
ACTIONS = Counter("samedeal_actions", "Actions stored.")
REJECTIONS = Counter("samedeal_rejections", "Socket messages rejected.", ["code"])
COMMITS = Histogram("samedeal_commit_seconds", "Time to store a batch.", buckets=_BUCKET_SECONDS)
REQUESTS = Histogram(
    "samedeal_request_seconds",
    "Time to answer, waiting included.",
    ["status"],
    buckets=_BUCKET_SECONDS,
)
REFUSALS = Counter("samedeal_limit_refusals", "Times that a limit was enforced.", ["limit"])
LOOP_LAG = Histogram(
    "samedeal_loop_lag_seconds", "How late the event loop runs a timer.", buckets=_BUCKET_SECONDS
)
DATABASE_UP = Gauge("samedeal_database_up", "1 if a move could be stored.")
REDIS_UP = Gauge("samedeal_redis_up", "0 if Redis is configured and cannot be reached.")
JOBS = Gauge("samedeal_jobs_waiting", "The solver's queue, for the whole site.", ["lane"])
DAILIES = Gauge("samedeal_dailies_ready", "Dailies made for today and the days ahead.")
