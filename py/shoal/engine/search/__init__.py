"""From a query to ranked hits, their keywords and their clusters."""
