"""Drives stages over Kafka. It needs the `cluster` extra."""
