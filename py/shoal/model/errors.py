"""Failures that the person is told of."""


class RefusalError(Exception):
    """An expected failure, whose message is written for the person."""
