"""The ABA's names for schools, which are inverted for sorting."""

import re

_INVERTED = re.compile(r"(.+?),? (\(.+\) )?(?:the )?(university (?:of the|of|at))( \(.+\))?", re.IGNORECASE)
# Law schools that the ABA lists under the name of another institution.
OWN_NAMES = {
    "university of california san francisco": "UC College of the Law, San Francisco",
    "university of california hastings": "UC College of the Law, San Francisco",
    "western michigan university": "Thomas M. Cooley Law School",
}


def plain_name(listed: str) -> str:
    """`Akron, The University of` is the University of Akron."""
    name = re.sub(r", the$", "", " ".join(listed.split()).rstrip("*"), flags=re.IGNORECASE)
    if found := _INVERTED.fullmatch(name):
        place, before, university, after = found.groups("")
        name = place if "university" in place.lower() else f"{university} {place} {before}{after.strip()}".strip()
    return OWN_NAMES.get(folded(name), name)


def folded(name: str) -> str:
    return " ".join(word for word in re.findall(r"\w+", name.lower()) if word not in ("the", "at", "and"))
