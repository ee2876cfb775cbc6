"""K-fold cross-validation of MT systems, with the built-in or the Moses engine."""
