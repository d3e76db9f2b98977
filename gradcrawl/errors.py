"""The errors that users are meant to read."""

from enum import StrEnum


class Cause(StrEnum):
    """The kind of a failure, as the store keeps it."""

    FAILED = "failed"
    NOT_FOUND = "not found"
    UNREADABLE = "unreadable"
    REFUSED = "refused"
    RATE_LIMIT = "rate limit"
    UNREACHABLE = "unreachable"
    UNFINISHED = "unfinished"

    @property
    def lasts(self) -> bool:
        """Whether trying again is likely to give the same."""
        return self in (Cause.NOT_FOUND, Cause.UNREADABLE)

    @property
    def closes_host(self) -> bool:
        """Whether the host should be asked nothing more for now."""
        return self in (Cause.REFUSED, Cause.RATE_LIMIT, Cause.UNREACHABLE)


class UserError(Exception):
    """A failure shown as one message with no traceback. It names the cause and holds no personal data."""

    cause = Cause.FAILED


class LayoutError(UserError):
    """A page or file is not laid out as its reader expects."""

    cause = Cause.UNREADABLE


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

    cause = Cause.NOT_FOUND


class Unreadable(SiteError):
    """A pinned file arrived, and is not what its reader expects."""

    cause = Cause.UNREADABLE


class Unreachable(SiteError):
    """Not even the site's robots.txt can be read."""

    cause = Cause.UNREACHABLE


class Refused(SiteError):
    """A block, a challenge or a login wall."""

    cause = Cause.REFUSED


class RateLimited(Refused):
    """The site takes no more requests for now."""

    cause = Cause.RATE_LIMIT


class Disallowed(Refused):
    """The site's robots.txt forbids the address."""


def not_asked(host: str, cause: Cause) -> SiteError:
    """For a host that has closed earlier in the same run."""
    kind, what = {
        Cause.RATE_LIMIT: (RateLimited, "has limited requests. Try again in an hour"),
        Cause.REFUSED: (Refused, "has refused"),
        Cause.UNREACHABLE: (Unreachable, "is out of reach"),
    }[cause]
    return kind(f"No more was asked of {host}, which {what}.")
