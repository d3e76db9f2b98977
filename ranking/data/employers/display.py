"""An employer's name as a reader would write it."""

import re

_LEGAL_FORM = re.compile(r"(?:[,\s]+(?:inc|incorporated|llc|l\.l\.c|llp|lp|l\.p|ltd|pllc|pc|p\.c)\b\.?)+$", re.I)
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_LINKS = {"AND", "AT", "FOR", "IN", "OF", "THE"}
_INITIALS = re.compile(r"(?!ST$|MT$)[^AEIOUY]+|IT|US|USA|AI")
LONGEST_ACRONYM = 4


def display_name(spelling: str) -> str:
    """Filings write `ST. YEW CHILDREN'S IT SERVICES, LLC` for St. Yew Children's IT Services."""
    name = _LEGAL_FORM.sub("", spelling) or spelling
    return _WORD.sub(_recased, name) if name.isupper() and len(name) > LONGEST_ACRONYM else name


def _recased(word: re.Match[str]) -> str:
    if word[0] in _LINKS and word.start():
        return word[0].lower()
    return word[0] if _INITIALS.fullmatch(word[0]) else word[0].capitalize()
