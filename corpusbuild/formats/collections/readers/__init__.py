"""One module for each collection format. `registry.FORMATS` lists them."""
