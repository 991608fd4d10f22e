"""Reading files and tables, and writing safely."""
