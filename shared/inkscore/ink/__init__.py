"""A page's stored readings, and what can be found in them without decoding."""
