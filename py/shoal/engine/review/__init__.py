"""Finding what to propose."""
