"""Data sets: their files, the generator, and the logical forms that label them."""
