"""Store, history, commands, camera and tools. Knows no browser."""
