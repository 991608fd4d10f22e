"""Where a policy contradicts itself or is silent, found with no case given."""
