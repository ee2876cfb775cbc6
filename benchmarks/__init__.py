"""Reproduces the published figures: `make bench DATA=folder`."""
