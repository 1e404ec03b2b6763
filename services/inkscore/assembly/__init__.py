"""Pages in, each student's whole answer to each item out."""
