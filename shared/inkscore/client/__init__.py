"""A typed client for the gRPC APIs."""

from inkscore.client.client import Client, is_temporary

__all__ = ["Client", "is_temporary"]
