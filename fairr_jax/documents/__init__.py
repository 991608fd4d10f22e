"""Files to sentences, each with its place in the document."""
