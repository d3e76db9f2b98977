"""The errors that users are meant to read."""


class UserError(Exception):
    """A failure shown as one message with no traceback. It names the cause and holds no personal data."""


class LayoutError(UserError):
    """A page or file is not laid out as its reader expects."""


class FileError(UserError):
    """A fault in a file. Its message names the file, by its label."""


class TableError(FileError, LayoutError):
    """A file's table is not laid out as its reader expects."""


class SiteError(UserError):
    """The site is down, or its answer cannot be used. A spider catches the kinds that it has another way round."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class NotFound(SiteError):
    """The site has no such page or file."""


class Refused(SiteError):
    """A block, a challenge or a login wall."""


class Disallowed(Refused):
    """The site's robots.txt forbids the address."""
