"""Errors, records, options, language codes, progress and the task interface."""
