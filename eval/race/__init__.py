"""Our speed against the authors' loop on PyTorch. docs/performance.md has the method."""
