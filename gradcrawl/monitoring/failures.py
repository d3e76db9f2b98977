"""Words for an error that are safe to show. An error's own text can quote the page that caused it."""

import traceback
from pathlib import Path

from gradcrawl.errors import UserError

QUOTE_ONLY_CODE = (AttributeError, TypeError, NameError, ImportError, IndexError)


def safe_text(error: BaseException) -> str:
    if isinstance(error, (UserError, *QUOTE_ONLY_CODE)):
        return f"{type(error).__name__}: {error}"
    return type(error).__name__


def explain(error: BaseException) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The crawl ran out of memory."
    if isinstance(error, OSError) and error.strerror:
        return f"A file could not be read or written: {error.strerror.lower()}."
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if "site-packages" not in frame.filename and "/lib/python" not in frame.filename]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return (
        f"The crawl met an unexpected {safe_text(error)}{where}. The source may be damaged, or its layout may have "
        "changed. `-L DEBUG` shows the traceback."
    )
