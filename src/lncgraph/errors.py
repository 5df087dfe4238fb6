"""The errors that a user can put right. Each message says what was wrong, where, and what to do."""


class LncGraphError(Exception):
    """The command line prints these as one message, without a traceback."""


class InputError(LncGraphError):
    """A file, manifest or option cannot be used."""


class UnknownNameError(LncGraphError):
    """A disease, gene or source is unknown or ambiguous."""


class MissingDataError(LncGraphError):
    """The graph lacks what was asked for, or holds only a stale version of it."""


class ServerError(LncGraphError):
    """Neo4j cannot be started, reached or written to."""


class DatabaseDownError(ServerError):
    """The server has gone away, or its database has failed. Starting it again may help."""


class DeadlockError(ServerError):
    """Neo4j rolled a transaction back, to let another go on. It can be run again."""
