"""Cleaning, splitting and writing training files."""
