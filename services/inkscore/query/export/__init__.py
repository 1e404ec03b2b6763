"""Results as files: the gradebook, the scores, and each student's feedback."""
