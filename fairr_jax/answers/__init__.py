"""What both halves are asked with, and what they give back."""
