"""The whole system as processes on one machine, with a real broker and a real database."""
