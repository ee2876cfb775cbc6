"""The word class commands, on top of the `clustering` package."""
