"""What `--data` and the generator give each module to learn from."""
