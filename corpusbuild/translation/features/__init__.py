"""Feature functions of the log-linear translation model."""
