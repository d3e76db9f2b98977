"""Keeps people's names out of employers and titles, where a sole trader's filing or a scraper's slip puts them."""

import re
from functools import lru_cache

from gradcrawl.records.supervisors import without_supervisor
from gradcrawl.records.values import number

UNDISCLOSED = "Undisclosed"  # stands for many employers, so it is never rated as one
SMALL_STAFF = 100
PRIVATE_HOUSEHOLDS = "814"  # NAICS

_PRACTICE = re.compile(r"\b(dr|md|dds|dmd|dvm|dpm|od|cpa|esq|pc|pa|pllc|dba|law offices?|attorney)\b")
_ORGANIZATION = re.compile(
    r"\b(inc|llc|llp|lp|ltd|limited|co|company|corp|corporation|incorporated|group|systems|solutions|technologies"
    r"|university|college|school|academy|institute|foundation|association|church|hospital|center|bank|fund|city|state)\b"
)
_JOB_WORD = re.compile(
    r"post.?doc|profess|fellow|lectur|economist|assoc|director|scientist|analyst|engineer", re.IGNORECASE
)
# Up to four capitalised words that run into a job title with no space: `Ada ByronAssistant Professor`.
_GLUED_NAME = re.compile(
    r"^(?!.{0,60}(?:University|School|College|Institute)[A-Z])(?:[A-Z][\w.'-]{0,30} ){0,3}[A-Z][a-z]{1,30}"
    r"(?=(?:Assistant|Associate|Lecturer|Economist|Research Fellow|College Teach|Professor)\w*\b)"
)
_PERSONAL_NAME = re.compile(r"(?:(?:[A-Z][a-zà-ÿ]{1,30}(?:-[A-Za-z]{1,30})?|[A-Z]\.) ){1,3}[A-Z][a-zà-ÿ'-]{1,30}")
_TITLE_WORD = re.compile(
    r"""account|actuar|adjunct|admin|advis|agent|appui|architect|arbeit|assistant|attorney|audit|author|bank|business
    |chair|chef|chief|clerk|clinic|coach|commission|consult|controll|coordinat|counsel|curator|data|dean|deputy|design
    |develop|doc|econom|editor|educat|entrepr|exec|expert|facult|financ|found|freelanc|general|head|instruct|intern
    |invest|judge|junior|lawyer|lead|librar|manag|market|member|minist|model|nurse|operat|owner|partner|physic
    |plann|policy|practi|presid|principal|produc|profes|program|project|quant|represent|research|resident|risk|sales
    |scholar|school|secretar|self|senior|service|social|staff|strateg|student|supervis|teach|tech|tenure|trad|train
    |visit|work|writer|liaison|offic|scien|software|surgeon|system|(?:ist|cian|ing|tor|ment|tion)s?\b|ics\b""",
    re.IGNORECASE | re.VERBOSE,
)


def may_name_a_person(employer: str, staff: str | None, industry: str | None) -> bool:
    """True of households, and of small employers that are a practice or have no word that marks an organisation."""
    if (industry or "").strip().startswith(PRIVATE_HOUSEHOLDS):
        return True
    count = number(staff)
    if count is None or count >= SMALL_STAFF:
        return False
    name = re.sub(r"[./]", "", employer.lower())
    return bool(_PRACTICE.search(name)) or (len(name.split()) > 1 and not _ORGANIZATION.search(name))


@lru_cache(maxsize=1 << 14)
def without_name(employer: str, name: str | None = None) -> str:
    """The cell without its graduate's name, and without words that are probably someone's."""
    employer = _cut(name, employer)
    if employer.lower().startswith(("law office of ", "law offices of ")):
        return UNDISCLOSED
    first, _, rest = employer.strip().partition("\n")
    # A line that is neither a job nor an organisation, above one that is only an organisation.
    if (
        rest
        and _ORGANIZATION.search(rest.lower())
        and not (_ORGANIZATION.search(first.lower()) or _JOB_WORD.search(employer))
    ):
        return employer_alone(rest)
    return employer_alone(_GLUED_NAME.sub("", employer))


def employer_alone(employer: str) -> str:
    """Without a supervisor's name, and never emptied by that."""
    return without_supervisor(employer) or (employer and UNDISCLOSED)


@lru_cache(maxsize=1 << 14)
def job_title(title: str | None, name: str | None = None) -> str | None:
    """The cell without its graduate's name. None if it is written like a name and has no word of a job in it."""
    title = _cut(name, title or "")
    is_name = _PERSONAL_NAME.fullmatch(title.strip()) and not (_JOB_WORD.search(title) or _TITLE_WORD.search(title))
    return None if is_name else without_supervisor(title)


def _cut(name: str | None, cell: str) -> str:
    if not name or len(words := name[:100].split()) < 2:
        return cell
    whole_name = r"\s+".join(map(re.escape, words))
    return re.sub(rf"\({whole_name}\)|{whole_name}", " ", cell, flags=re.IGNORECASE).strip(" ,:-\n")
