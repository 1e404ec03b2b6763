"""Deletion of a student or an assessment, and the audit log's reader."""
