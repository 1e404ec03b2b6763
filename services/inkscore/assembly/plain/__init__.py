"""Plain paper: splits a script into answers at the student's own question numbers."""
