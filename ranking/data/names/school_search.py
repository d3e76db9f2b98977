"""Searches one text for the names of schools.

The longest known names are found first. A name that several campuses share is settled by the place written beside it,
or else goes to its flagship. What the text says besides decides whether the match can be trusted.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Final, Literal, NamedTuple

from ranking.data.names.school_words import BREAK, OF, Words
from ranking.data.names.text import phrases, word_list

FOREIGN: Final = "foreign"
NONE: Final = "none"
SchoolMatch = int | Literal["foreign", "none"]

LONGEST_PHRASE = 10
MOST_SCHOOLS = 2  # two are a joint programme; more are a list
WELL_KNOWN = 1500  # the size from which one word or a few initials name a school
CAMPUS_FIT, CITY_FIT, STATE_FIT = 1.5, 1.2, 1.0  # how well each kind of place picks a school out
INSTITUTION_WORDS = frozenset(["university", "college", "institute", "polytechnic", "academy", "seminary"])
# Before a name, each of these makes another school's name: Eastern Michigan is not Michigan.
QUALIFIERS = word_list("school_words.csv", "qualifier")
_RENAMING = QUALIFIERS | (INSTITUTION_WORDS - {"university"})


class Strength(IntEnum):
    WORD = 0  # Michigan, Rice: a school only when nothing else is said
    NICKNAME = 1  # Harvard, UCLA: a school unless a full name is given too
    NAME = 2


@dataclass(frozen=True)
class Lookups:
    names: dict[str, list[Any]]  # the strength, default and campuses of each
    places: dict[str, dict[str, float]]  # by UNITID
    sizes: dict[str, int]
    abroad: frozenset[str]
    plain: frozenset[str]  # words that pick out no school


class Mention(NamedTuple):
    start: int
    end: int
    phrase: str
    strength: int
    default: SchoolMatch
    campuses: list[int]  # every school that the words can mean, largest first

    def covers(self, start: int, end: int) -> bool:
        return self.start <= start and end <= self.end


class Search:
    def __init__(self, known: Lookups, text: Words) -> None:
        self._known = known
        self._words, self._gaps = text
        self._runs = list(phrases(text.words, LONGEST_PHRASE))
        self._mentions = self._find_mentions()
        self._trusted = [mention for mention in self._mentions if self._stands_alone(mention)]
        self.strength = max((mention.strength for mention in self._trusted), default=Strength.WORD)

    def answer(self) -> SchoolMatch | None:
        """`None` where the text settles nothing."""
        leading = [mention for mention in self._trusted if mention.strength == self.strength]
        answers = [self._campus(mention) for mention in leading]
        schools = [answer for answer in answers if isinstance(answer, int)]
        if not schools:
            return FOREIGN if FOREIGN in answers or self._is_abroad(leading, {}) else None
        home = self._known.places[str(schools[0])]
        listed = {
            mention.default
            for mention in self._trusted
            if mention.strength and self._gaps[mention.start] == BREAK and mention.phrase not in home
        }
        if len({*schools, *(listed - {mention.default for mention in leading})}) > MOST_SCHOOLS:
            return NONE
        named = [mention for mention in self._mentions if mention.default != FOREIGN and mention.strength]
        # "University of Colorado Boulder (Leeds)" says where it is, and "New York University Abu Dhabi" does too.
        at_home = any(home.get(phrase, 0) >= CAMPUS_FIT for _, _, phrase in self._runs)
        abroad = answers[0] == FOREIGN or (not at_home and self._is_abroad([*named, *leading], home))
        return FOREIGN if abroad else schools[0]

    def _find_mentions(self) -> list[Mention]:
        """The known names in the text, in order. Of two that overlap, the likelier reading stays."""
        names = self._known.names
        found = [Mention(start, end, phrase, *names[phrase]) for start, end, phrase in self._runs if phrase in names]
        kept: list[Mention] = []
        for mention in sorted(found, key=self._likelihood, reverse=True):
            if all(mention.end <= other.start or other.end <= mention.start for other in kept):
                kept.append(mention)
        return sorted(kept)

    def _likelihood(self, mention: Mention) -> tuple[float, int, int]:
        words, gaps, start, end = self._words, self._gaps, mention.start, mention.end
        # "University" belongs to what follows in "Ross University of Michigan", but not in "Pace University, New York".
        cut_short = gaps[end] == OF and words[end - 1] in INSTITUTION_WORDS
        borrowed = words[start] == "university" and not gaps[start] and gaps[start + 1] != OF
        broken = BREAK in gaps[start + 1 : end]
        return end - start - 0.6 * cut_short - 1.5 * borrowed - 0.3 * broken, mention.strength, -start

    def _stands_alone(self, mention: Mention) -> bool:
        """Whether the words are a school's name here, and not a piece of a longer name that is unknown."""
        if self._continues_name(mention):
            return False
        if mention.strength > Strength.WORD or self._by_place(mention, self._runs, least=STATE_FIT):
            return True
        words, gaps = self._words, self._gaps
        start = max(at for at in range(mention.start + 1) if gaps[at] == BREAK)
        end = gaps.index(BREAK, mention.end)
        if start > 0 and not INSTITUTION_WORDS.isdisjoint(words[:start] + words[end:]):  # "Foo College, Rice"
            return False
        if mention.phrase in self._known.plain and not self._known.plain.issuperset(words[:start]):  # "Foo, Texas"
            return False
        # Neither Massachusetts College of Pharmacy nor Massachusetts Christian University is UMass.
        others = words[start : mention.start] + words[mention.end : end]
        renamed = not _RENAMING.isdisjoint(others) or "university" in words[mention.end + 1 : end]
        return not renamed and self._known.plain.issuperset(others)

    def _continues_name(self, mention: Mention) -> bool:
        if self._gaps[mention.start] or self._words[mention.start] == "university":
            return False
        if any(other.end == mention.start for other in self._mentions):
            return False
        before, plain = self._words[mention.start - 1], self._known.plain
        # Queen Mary University is not the University of Mary.
        obscure = isinstance(mention.default, int) and self._known.sizes.get(str(mention.default), 0) < WELL_KNOWN
        return before in QUALIFIERS or plain.issuperset(mention.phrase.split()) or (obscure and before not in plain)

    def _campus(self, mention: Mention) -> SchoolMatch:
        # In "University of Rochester, Michigan State University", Michigan is no place.
        names = [other for other in self._mentions if other.strength == Strength.NAME]
        free = [run for run in self._runs if not any(name.covers(*run[:2]) for name in names)]
        if placed := self._by_place(mention, free, least=0):
            return placed
        if mention.default != NONE and mention.strength < Strength.NAME:
            return mention.default
        # "University of California (UCLA)"
        hints = (other.default for other in self._mentions if other.strength and other.default != mention.default)
        return next((hint for hint in hints if hint in mention.campuses), mention.default)

    def _by_place(self, mention: Mention, runs: list[tuple[int, int, str]], least: float) -> int | None:
        """The school whose campus, city or state the rest of the text names best."""
        rest = {phrase for start, end, phrase in runs if end <= mention.start or start >= mention.end}
        rest -= set(mention.phrase.split())
        places = self._known.places
        fits = {
            unitid: max((fit for place, fit in places[str(unitid)].items() if place in rest), default=0)
            for unitid in mention.campuses
        }
        best = max(fits, key=lambda unitid: (fits[unitid], unitid == mention.default), default=None)
        if best is None or fits[best] <= least:
            return None
        # A state alone does not choose among the campuses in it.
        alone = list(fits.values()).count(fits[best]) == 1
        return best if fits[best] > STATE_FIT or mention.default != NONE or alone else None

    def _is_abroad(self, names: list[Mention], home: dict[str, float]) -> bool:
        spoken_for = [(name.start, name.end) for name in names]
        spoken_for += [
            (start, end) for start, end, phrase in self._runs if phrase in home or phrase in self._known.plain
        ]
        return any(
            phrase in self._known.abroad and not any(first <= start and end <= last for first, last in spoken_for)
            for start, end, phrase in self._runs
        )
