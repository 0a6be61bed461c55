"""Building and serving the site, on the host."""
