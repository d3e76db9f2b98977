"""Job titles: parting them from the employer, and telling what kind of job each is."""

import re

from ranking.data.names.text import fold

_RANKS = (
    "senior|sr|junior|assistant|asst|associate|assoc|visiting|adjunct|clinical|tenure[- ]track|lead|principal|staff|"
    "chief|research|teaching|data|financial|quantitative|health|applied|economic|young|policy"
)
_JOBS = (
    "professory?|prof|lecturer|instructor|fellow(?:ship)?|scholar|economist|consultant|associate|analyst|scientist|"
    r"researcher|manager|director|engineer|advis[eo]r|professional|vice president|post[\W_]?doc\w*"
)
_TITLE = re.compile(rf"\b(?:(?:{_RANKS}|{_JOBS})\.? )*(?:{_JOBS})\b(?: (?:of|in) (?:economics|finance)\b)?", re.I)
_LATER_JOB = re.compile(r"\bthen\b|\bfollowed by\b", re.I)
_BREAK = re.compile(r"[,;:()\n/]|\s[-–—]\s|\bat\b(?! ?&)")

_POSTDOC = re.compile(r"\bpost ?doc")
_FACULTY = re.compile(r"\b(professory?|prof|lecturer|faculty|dean)\b")
_RESEARCH = re.compile(r"\b(research (scientist|fellow|scholar)|researcher)\b")
_AT_A_UNIVERSITY = re.compile(r"\b(research|fellow|scholar|scientist|instructor|teaching)")
_CLINICAL = re.compile(r"\b(physician|surgeon|clinical|medicine|hospitalist|resident|\w+ologist|p(a)?ediatric\w*)\b")
_SENIOR = re.compile(r"\b(senior|sr|lead|principal|staff|iii|iv|[345])\b")
_GRADES = re.compile(r"\b(junior|jr|i|ii|us|level|\w*\d\w*)\b")
_SPELLINGS = {"dev": "developer", "eng": "engineer", "engr": "engineer", "mgr": "manager", "asst": "assistant"}


def split_job(cell: str) -> tuple[list[str], str | None]:
    """The pieces of a cell that can name its employer, and its title. Of two jobs, the first is read."""
    first = _LATER_JOB.split(cell)[0].strip() or cell
    title = _TITLE.search(first)
    if title and title[0].lower() == "professional":  # alone, it is part of a firm's name
        title = None
    rest = _TITLE.sub(",", first) if title else first
    pieces = [piece for each in _BREAK.split(rest) if len(piece := each.strip(" -–—.")) > 1]
    return pieces or [cell], title[0] if title else None


def plain_title(title: str) -> str:
    """Without codes or whatever follows a comma: `Sr. Software Eng. II, Maps` is a senior software engineer."""
    words = " ".join(re.findall(r"[a-z0-9]+", re.split(r"[,(\[]| - ", fold(title))[0]))
    if _POSTDOC.search(words):
        return "postdoc"
    name = " ".join(_SPELLINGS.get(word, word) for word in _GRADES.sub("", _SENIOR.sub("", words)).split())
    return f"senior {name}" if _SENIOR.search(words) else name


def academic_role(title: str | None, at_university: bool) -> str | None:
    """`faculty`, `postdoc` or (outside universities) `research`; None for a professional job."""
    if not title:
        return "faculty" if at_university else None
    words = " ".join(re.findall(r"[a-z]+", fold(title)))
    if _POSTDOC.search(words):
        return "postdoc"
    if _FACULTY.search(words):
        return "faculty"
    if at_university and _AT_A_UNIVERSITY.search(words):
        return "faculty" if re.search("instructor|teaching", words) else "postdoc"
    return "research" if _RESEARCH.search(words) else None


def is_clinical(title: str) -> bool:
    return bool(_CLINICAL.search(title.lower()))
