"""What `fairr eval` keeps and writes."""
