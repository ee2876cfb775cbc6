"""Document alignment."""
