"""Theory files, data sets and safe writing."""
