from tests.support.worker import adviser, quick_jobs, warm_solver

__all__ = ["adviser", "quick_jobs", "warm_solver"]
