"""Removes the contact details that people type into the name of a school, programme, employer or job."""

import re

# A bare domain (Amazon.com), "Texas @Austin" and "Literature 1700-1830" are names, and stay.
_CONTACT = re.compile(
    r"""
      (?<![\w.+%-]) (?:mailto:)? [\w.+%-]{1,64}
        (?: @ [\w-]{1,63} (?:\.[\w-]{1,63}){0,4} \.[a-z]{2,24}\b
          | \ ?[\[(]at[\])]\ ? [\w-]{1,63} (?:\ ?(?:\.|[\[(]?dot[\])]?)\ ?[\w-]{1,63}){0,3}?
            \ ?(?:\.|[\[(]?dot[\])]?)\ ? (?:com|edu|org|net)\b )
    | \b https?:// \S+
    | (?<![\w.-]) (?-i: [a-z\d-]{1,63} (?:\.[a-z\d-]{1,63}){0,3} \.(?:com|org|net|edu|io|me|ly) / [a-z\d~@?] ) \S*
    | \b (?:linkedin|facebook|twitter|instagram|github)\.com/ \S+
    | \b (?:twitter|instagram|ig|telegram|wechat|whatsapp|skype|discord|qq) (?:\ id)? \ ?:\ ? @? \S+
    | (?: ^@ | (?<!\w) @ (?= (?-i:[a-z]) | [a-z]{1,30} [\d_] ) ) \w+
    | (?<![\w+]) \+ \d (?:[ ().-]{0,2}\d){8,14} (?!\d)
    | (?<![\w-]) (?:1[ .-])? (?:\(\d{3}\)\ ?|\d{3}[ .-]) \d{3}[ .-]\d{4} (?![\w-])
    | (?<![\w-]) \d{10,13} (?![\w-])
    """,
    re.IGNORECASE | re.VERBOSE,
)
# After a name, these are campuses and not handles.
_CAMPUS = re.compile(
    r"""(?<=\w)\ ?@\ ?(?=(?:albany|amherst|ann\ arbor|arlington|asheville|austin|baltimore|berkeley|binghamton
    |birmingham|bloomington|boston|boulder|buffalo|chapel\ hill|charlotte|chattanooga|chicago|college\ park|columbia
    |dallas|davis|denver|duluth|el\ paso|greensboro|huntsville|irvine|kansas\ city|knoxville|lafayette|las\ vegas
    |lincoln|little\ rock|los\ angeles|lowell|madison|manoa|merced|milwaukee|newark|omaha|reno|riverside
    |san\ (?:antonio|diego|francisco)|santa\ (?:barbara|cruz)|seattle|st\.?\ louis|stony\ brook|twin\ cities|tyler
    |urbana|wilmington)\b(?!\.\w))""",
    re.VERBOSE,
)
_SIGN = re.compile(r"[@:]|\d{3}|\d[ .-]\d|\.\w+/|at[\])]", re.IGNORECASE)  # far quicker to look for
_LEFT_OVER = re.compile(r"[(\[<]\s*[)\]>]")


def remove_contacts(names: list[str | None]) -> list[str | None]:
    suspects = filter(_SIGN.search, filter(None, set(names)))
    cleaned: dict[str | None, str | None] = {
        name: _without_contacts(name) for name in suspects if _CONTACT.search(name)
    }
    return [cleaned.get(name, name) for name in names] if cleaned else names


def _without_contacts(text: str) -> str | None:
    return " ".join(_LEFT_OVER.sub(" ", _CONTACT.sub(" ", _CAMPUS.sub(" at ", text))).split()).strip(" ,;:-/|") or None
