"""One identity for each employer, across spellings, subsidiaries and renames. Nothing is matched by likeness."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ranking.data.employers.titles import split_job
from ranking.data.names.school_search import FOREIGN
from ranking.data.names.school_words import school_key
from ranking.data.names.schools import SchoolMatcher
from ranking.data.names.text import data_rows, fold, listed

NO_EMPLOYER = (
    r"(?i)^(self[- ]?employed|unemployed|none|tbd|tba|private sector|industry|other|all others|confidential|"
    r"start[- ]?up|stealth( mode)?( start[- ]?up)?)$"
)
_LEGAL = "inc|incorporated|llc|llp|lp|ltd|limited|corp|corporation|co|company|plc|pllc|pc|na|gmbh|ag|private|pvt"
_ENDING = re.compile(rf"(?: (?:{_LEGAL}|and|us|usa|americas|north america|holdings|companies|national association))+$")
_TRADING_AS = re.compile(r"\b(?:d ?b ?a|f ?k ?a)\b")
_COMPANY = re.compile(rf" (?:{_LEGAL})$")
_ACADEMIC = re.compile(
    r"\b(univ\w*|college|polytechnic|school of|(business|law|medical) school|institute of technology|"
    r"administrators of)\b"
)
_MEDICAL_CAMPUS = re.compile(r"\b(medical|health sciences?) center\b")
_NOT_ACADEMIC = re.compile(
    r"\b(hospitals?|health ?(care|system|partners)|health$|physicians|medical (center|group|associates)|clinic|bank|"
    r"credit union|district|high school|college board|llc|llp)\b"
)
_GOVERNMENT = re.compile(
    r"\b(federal reserve|fed|central bank|(national|reserve|development) bank of|development bank|ministry|treasury|"
    r"bank of (?!america|new york|the west|montreal|nova scotia|china|tokyo)\w+|ban(co|ca|que) (de|d|central)|"
    r"protection bureau|joint committee|federal (deposit|housing)|fdic|monetary authority|"
    r"bundesbank|riksbank|nationalbank|bureau of|census|commission|government|united nations|(city|county|state) of|"
    r"(us|united states) department|department of (justice|labor|state|defense|energy|commerce|agriculture))\b"
)
_RESERVE = re.compile(r"\b(federal reserve|fed(?! ex)|frb)\b")
_RESERVE_CITY = re.compile(
    r"\b(atlanta|boston|chicago|cleveland|dallas|kansas city|minneapolis|new york|philadelphia|richmond|san francisco|"
    r"st louis)\b"
)


class Employer(NamedTuple):
    key: str
    name: str | None  # where it is known better than by its commonest spelling
    kind: str  # university, institute, government or company
    unitid: int | None = None


def employer_key(name: str) -> str:
    return _ENDING.sub("", _words(name)).removeprefix("the ")


def _words(name: str) -> str:
    return _TRADING_AS.split(" ".join(re.findall(r"[^\W_]+", fold(name))))[0].strip()


def _reserve_bank(words: str) -> Employer | None:
    """Each of the Federal Reserve's twelve banks is an employer of its own, and so is its Board."""
    if not _RESERVE.search(words) or _COMPANY.search(words):
        return None
    if city := _RESERVE_CITY.search(words.replace("saint louis", "st louis")):
        name = f"Federal Reserve Bank of {city[0].title().replace('St ', 'St. ')}"
    elif "board" in words or "governors" in words:
        name = "Federal Reserve Board"
    else:
        return None
    return Employer(employer_key(name), name, "government")


class Identities:
    def __init__(self, schools: SchoolMatcher, names: Mapping[int, str], doctoral: set[int]) -> None:
        """`names` is the directory. Only a large `doctoral` university is recognised by a bare nickname."""
        self._schools, self._names, self._doctoral = schools, names, doctoral
        self._listed: dict[str, Employer] = {}
        for row in data_rows("aliases.csv", __package__):
            employer = Employer(employer_key(row["employer"]), row["employer"], row["kind"] or "company")
            self._listed |= dict.fromkeys([employer.key, *listed(row["names"])], employer)

    def of_name(self, name: str) -> Employer:
        """For a cell that holds an employer and nothing else."""
        words, key = _words(name), employer_key(name)
        if listed_as := self._listed.get(key) or _reserve_bank(words):
            return listed_as
        # A medical center is a university only under a name that the directory has for one.
        if _MEDICAL_CAMPUS.search(words) and isinstance(unitid := self._schools.match_whole(school_key(name)), int):
            return self.of_unitid(unitid)
        if _ACADEMIC.search(words) and not _NOT_ACADEMIC.search(words):
            return self.university(name)
        public = _GOVERNMENT.search(words) and not _COMPANY.search(words)
        return self._look_up(key) or Employer(key, None, "government" if public else "company")

    def of_job(self, cell: str) -> tuple[Employer, str, str | None]:
        """For a cell in a department's own words: the employer, its spelling, and the title."""
        pieces, title = split_job(cell)
        whole, employers = ", ".join(pieces), [self.of_name(piece) for piece in pieces]
        for piece, employer in zip(pieces, employers, strict=True):
            if employer.kind == "university":
                together = self.university(whole)  # a later piece may name the campus, or the country
                return together if together.unitid or employer.unitid else employer, piece, title
            if employer.name or employer.kind == "government":
                # "Federal Reserve Bank, Boston" names its city in a later piece.
                return (_RESERVE.search(_words(piece)) and _reserve_bank(_words(whole))) or employer, piece, title
        nickname = self._schools.match_whole(school_key(pieces[0]))
        if nickname == FOREIGN and len(pieces[0]) > 2:
            return Employer(employers[0].key, None, "university"), pieces[0], title
        # "Stanford GSB" is Stanford, and "Stanford Electronic, Inc." is not.
        short = len(pieces[0].split()) <= 3 and not _COMPANY.search(_words(whole))
        school = self._schools.match(pieces[0]) if short and not _NOT_ACADEMIC.search(_words(whole)) else None
        known = self.university(pieces[0]) if school in self._doctoral else employers[0]
        return known, pieces[0], title

    def university(self, name: str) -> Employer:
        unitid = self._schools.match(name)
        if isinstance(unitid, int):
            return self.of_unitid(unitid)
        return Employer(employer_key(name), None, "university")

    def of_unitid(self, unitid: int) -> Employer:
        return Employer(f"unitid {unitid}", self._names.get(unitid), "university", unitid)

    def _look_up(self, key: str) -> Employer | None:
        """A listed name that ends in * covers every name that starts with those whole words."""
        words = key.split()
        starts = (" ".join([*words[:end], "*"]) for end in range(len(words), 0, -1))
        return next((self._listed[name] for name in (key, *starts) if name in self._listed), None)
