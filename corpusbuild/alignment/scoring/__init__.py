"""Length, lexical and embedding models that score sentence pairs."""
