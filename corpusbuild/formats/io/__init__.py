"""Streams, atomic outputs and the table, JSON and XML containers that all formats share."""
