"""Word alignment: IBM Model 1, the HMM aligner and symmetrisation."""
