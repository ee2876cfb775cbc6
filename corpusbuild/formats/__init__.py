"""One module per file format: the only code that opens users' files."""
