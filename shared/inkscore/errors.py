"""Errors whose message is written for the user."""

DISK_HINT = "is the disk full? Nothing is lost: make room, and try again"
NEEDS_CLUSTER = "Kafka and PostgreSQL need the cluster extra: pip install '.[cluster]' -c constraints.txt"


class InkscoreError(Exception):
    """Stops a command; a service waits and tries again. The message says what is wrong, and what to do."""


class ModelUnavailableError(InkscoreError):
    """A model is neither on this machine nor to be had from the hub."""


class DeviceLostError(InkscoreError):
    """The GPU has failed in a way that only a new process recovers from."""


class LostBlobError(InkscoreError):
    """The blob store answers, and lacks something that it was given. Waiting will not bring it back."""


class DeletedPageError(LostBlobError):
    """The page has been deleted on purpose, so work on it ends without a word."""


class UnreadableError(Exception):
    """One file or page cannot be used. The rest of the work goes on."""
