"""Readings and the item's context in, a transcript out."""
