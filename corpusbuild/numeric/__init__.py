"""Array primitives: JIT decorators, ragged arrays, sparse rows, TF-IDF, top-k and matching."""
