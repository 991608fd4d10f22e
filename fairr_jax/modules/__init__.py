"""The four networks. Each folder has its protocol, layouts and training examples."""
