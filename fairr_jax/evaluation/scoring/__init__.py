"""Whether an answer, a proof or one step is right, and which module erred."""
