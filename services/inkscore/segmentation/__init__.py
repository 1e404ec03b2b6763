"""A page's lines and words."""
