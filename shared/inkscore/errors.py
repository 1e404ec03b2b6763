"""Errors whose message is written for the user."""


class InkscoreError(Exception):
    """Stops the whole command. The message says what is wrong, where, and what to do."""


class ModelUnavailableError(InkscoreError):
    """A model is neither on this machine nor to be had from the hub."""


class UnreadableError(Exception):
    """One file or page cannot be used. The rest of the work goes on."""
