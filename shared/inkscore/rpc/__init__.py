"""What the gRPC services share: tokens, the guard at every call, and the server."""
