"""HTML pages, drawn from the stages' results."""
