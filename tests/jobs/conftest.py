from tests.support.worker import adviser, quick_jobs

__all__ = ["adviser", "quick_jobs"]
