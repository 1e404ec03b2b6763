"""How well an item's scorers agree with people, on scored answers that they did not learn from."""
