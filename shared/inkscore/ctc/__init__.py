"""Algorithms over the character reader's frames (connectionist temporal classification)."""
