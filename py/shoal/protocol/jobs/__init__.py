"""Each feature's jobs, with their requests and replies."""
