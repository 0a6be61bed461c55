"""Pages, PDFs, notes and pictures."""
