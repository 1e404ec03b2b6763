"""Read-only views of the records, and the gRPC API that serves them."""
