"""What a stage is, and how stages are driven."""
