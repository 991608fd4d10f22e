"""Generated English, and the words that it is made of."""
