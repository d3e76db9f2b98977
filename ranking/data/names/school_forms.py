"""The ways in which people write a school's name, derived by rule from its directory row."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from ranking.data.names.school_words import school_key
from ranking.data.names.text import fold

_CAMPUS = re.compile(r"\s*[-–,/]\s*|\s+(?:at|in)\s+|\s+(?=Campus Immersion)")
_ALIAS_BREAK = re.compile(r"\s*[|;,/]\s*|\s{2,}")
_HOST = re.compile(r"([a-z0-9-]+)\.edu\b")
_KINDS = ("university", "college", "institute", "school", "seminary")
_SYSTEMS = ("suny", "cuny")


class Origin(IntEnum):
    """Where a form comes from. When schools share a form, the lowest origin has first claim."""

    LISTED = 0
    OFFICIAL = 1
    ALIAS = 2
    SHORTENED = 3
    INITIALS = 4
    LOOSE = 5  # a former or half-remembered name


def stem_and_campus(name: str) -> tuple[str, str]:
    """`University of Michigan-Flint` is the stem `university michigan` and the campus `flint`."""
    for cut in _CAMPUS.finditer(name):
        stem = school_key(name[: cut.start()])
        if stem in _SYSTEMS or (
            " " in stem and any(kind in stem.split() for kind in _KINDS) and not stem.endswith("school")
        ):
            return stem, school_key(name[cut.end() :])
    key = school_key(name)
    if found := re.fullmatch(r"(.+ (?:state|am) university|suny|cuny) (?:college )?(?!college|system|school)(.+)", key):
        return found[1], found[2]
    return key, ""


def official_forms(school: Any) -> Iterator[tuple[str, Origin]]:
    yield school_key(school.name), Origin.OFFICIAL
    yield school.stem, Origin.OFFICIAL


def informal_forms(school: Any, state: str) -> Iterator[tuple[str, Origin]]:
    """`school` has a directory row's columns, and its `stem` and `campus`. `state` is its state's name as a key."""
    key = school_key(school.name)
    for alias in _ALIAS_BREAK.split(school.aliases):
        yield school_key(alias), Origin.ALIAS
    if host := _HOST.search(fold(school.website)):
        yield school_key(host[1]), Origin.ALIAS
    stems = {key, school.stem}
    if not school.campus:
        stems |= {key.removesuffix(f" {state}"), key.removesuffix(f" {school_key(school.city)}")}
    for stem in sorted(stem for stem in stems if " " in stem or stem in _SYSTEMS):
        yield from ((form, Origin.SHORTENED) for form in _shortened(stem))
        yield "".join(word[0] for word in stem.split()), Origin.INITIALS
    yield from ((form, Origin.SHORTENED) for form in _parts(key))
    yield from ((form, Origin.LOOSE) for form in _near_misses(school.stem))
    if school.stem in _SYSTEMS:
        yield from ((form, Origin.SHORTENED) for form in _shortened(school.campus))


def _parts(key: str) -> Iterator[str]:
    """Loyola Maryland, Rosalind Franklin, Jewish Theological Seminary."""
    if found := re.fullmatch(r"(.+) university (.+)", key):
        yield from (f"{found[1]} {found[2]}", f"{found[1]} {found[2]} university")
    if found := re.fullmatch(r"(.+) state university(?: .+)?", key):
        yield f"{found[1]} state"
    if found := re.match(rf"(?!university )(.+? .+?) ({'|'.join(_KINDS)})\b", key):
        yield from (found[0], found[1])


def _near_misses(stem: str) -> Iterator[str]:
    """Valdosta University, Elmhurst College, Eastern Tennessee State University."""
    if found := re.fullmatch(r"(.+?) (state )?university", stem):
        yield f"{found[1]} university" if found[2] else f"{found[1]} college"
    if found := re.fullmatch(r"((?:university )?(?:north|south|east|west))(ern)? (.+)", stem):
        yield f"{found[1]}{'' if found[2] else 'ern'} {found[3]}"
        if stem.endswith(" university") and " state " not in stem:
            yield stem.replace(" university", " state university")


def _shortened(stem: str) -> Iterator[str]:
    yield stem
    first, *_, last = [*stem.split(), stem.rpartition(" ")[2]]
    if first == "university":
        core = stem.removeprefix("university ")
        yield from (core, f"{core} university")
    elif last in ("university", "college"):
        core = stem.removesuffix(f" {last}")
        yield from (core, f"university {core}", f"{core} university")
    elif stem.endswith(" institute technology"):
        core = stem.removesuffix(" institute technology")
        yield from (f"{core} technology", f"{core} institute", f"{core} technology university")
    elif found := re.fullmatch(r"(.+ .+) (?:seminary|institute)|(.+ university) .+", stem):
        yield found[1] or found[2]
