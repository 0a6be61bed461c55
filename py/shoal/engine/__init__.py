"""The worker's pipelines."""
