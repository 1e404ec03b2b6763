"""The assessment: its items, and the files that describe them."""
