"""What to fetch next: feed refresh, crawl, search seeds, OAI-PMH."""
