"""The host's side of `models/t5_pool.py`, for a T5 whose tokens Python chooses."""
