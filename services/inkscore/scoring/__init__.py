"""Answers in, scores out. The only writer of scores."""
