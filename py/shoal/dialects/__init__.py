"""The vocabulary of the formats that Shoal both reads and writes."""
