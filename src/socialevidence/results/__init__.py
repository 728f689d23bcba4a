"""What `solve`, `simulate` and `trace` return."""
