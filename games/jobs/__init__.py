"""Background work: the queue of jobs, the scheduler, and the solver's worker process."""
