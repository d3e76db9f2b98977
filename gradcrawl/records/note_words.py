"""The words and phrases by which a note is read. Everything here is in lower case."""

import re


def _words(text: str) -> frozenset[bytes]:
    return frozenset(text.encode().split())


def _any_of(words: frozenset[bytes]) -> str:
    return "(?:" + b"|".join(sorted(words)).decode() + ")"


AWARDS = _words("""
    stipend stipends fellowship fellowships scholarship scholarships schollarship scholorship assistantship
    assistantships assistanship assistentship traineeship studentship waiver remission
    ta ra ga gta gra gsi gsr gsra taship raship gaship
""")
MONEY = _words("fund funds funded funding fundings aid finaid money")
FUNDING = AWARDS | MONEY | _words("unfunded nonfunded tuition financial ride")
NEGATIONS = _words(
    "no not none without w zero sans never t nor didnt dont doesnt wasnt cannot unfunded nonfunded non un self"
)

# A clause with one of these does not state the funding of this offer.
UNSETTLED = _words("""
    word words news mention mentions mentioned mentioning info information nothing decision decisions decided decide
    determined status indication indicated specified announced announcement discussed discuss discussion update said
    wait waiting waits waitlist waitlisted waitlists waitlisting await awaiting wl list listed alternate pending
    tba tbd yet later soon follow forthcoming unknown unclear unsure uncertain undecided sure idea clue know knows
    hope hoping hopes hopefully hopeful wish pray praying crossed if whether unless until may might maybe could would
    possible possibly possibility possibilities potential potentially probably likely unlikely chance chances
    consider considered considering consideration nominated nomination nominate recommended shortlisted finalist
    eligible apply applying application applications compete competing competition contingent conditional depend
    depends depending dependent need needs needed seek seeking find finding try trying secure search hunt
    hear heard ask asked asking anyone anybody regarding guarantee opportunity opportunities option options
    limited elsewhere other others another better poster posters you your people those
    undergrad undergraduate experience worked cut cuts lack rejected
""")
NOT_THE_WRITERS = _words("""
    you your they their he she his her poster advisor poi if need needs needed should maybe guess conditional predicted
""")
HONORS = _words("""
    laude summa magna kappa dean deans valedictorian medal medalist medallist honors honours hons distinction
""")

_AWARD = _any_of(AWARDS)
_NOT = r"(?:\b(?:no|not|without|w/o|w/out|zero|sans|never|didnt|dont|doesnt|wasnt|cannot)|n['’]t)[ -]+(?:[\w/]+ ){0,3}?"

NOT_YET = re.compile(
    r"\bno(?:t|ne)? (?:\w+ ){0,2}(?:guaranteed|details?|about|notice|on fund)"
    r"|(?:details?|about) (?:\w+ ){0,2}(?:fund|fin)|now (?:for|to|just)\b|to come|not full|(?<!no )interview"
)
NO_MONEY = re.compile(
    rf"\b(?:un|non|self)[- ]?(?:fund|financed)\w*|{_NOT}(?:{_any_of(MONEY)}|financial \w+)\b|\bfunding ?[:=-] ?no"
    r"|\b(?:funding|aid) (?:is |was )?not\b"
)
NO_AWARD = re.compile(rf"{_NOT}(?:{_AWARD}|tuition)\b(?:(?: ?(?:or|nor|/))? ?(?:\w+ )?{_AWARD}\b)*")
OFFER = re.compile(
    r"funded\b|full[- ]ride|(?:full|half|partial|free|\d%|\d/\d) tuition|tuition (?:is |fully )?(?:covered|waived|paid)"
    r"|(?:\b(?:full|fully|partial|generous|great|good|nice|guaranteed|with|w/|offered|got|received|years?(?: of)?)"
    r"|\+|\d{3}|\dk) ?(?:full |some )?(?:fund(?:ing|s)?|financial (?:aid|support))\b"
    r"|funding (?:package|included|offered|guaranteed|for \w+ years)"
)
NOT_HONORED = re.compile(rf"{_NOT}(?:cum|summa|magna|hon|distinction)")
HONORED = re.compile(
    r"cum laude|\b(?:summa|magna)\b|phi beta kappa|dean['’]?s (?:honou?r )?list|valedictorian|gold medal"
    r"|class hon|\bwith (?:\w+ )?(?:honou?rs|distinction)\b|\(hon(?:ou?r)?s\)"
    r"|\bhonou?rs (?:thesis|degree|student|college|program|undergrad|graduate|b\.?[as])"
)
