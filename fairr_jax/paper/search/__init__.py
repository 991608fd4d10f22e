"""The loop round the three modules: `search.py` orders the steps, and `steps.py` takes one."""
