"""The file formats of Moses, GIZA++ and KenLM."""
