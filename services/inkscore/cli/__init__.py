"""The one place that wires the services together."""
