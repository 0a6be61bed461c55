"""The stored format: shards, migrations and the workspace file."""
