"""What an order rests on, and why a school stands where it does."""

from typing import Any

from ranking.artifacts.rankings import Ranking
from ranking.domain.answers import Aim
from ranking.domain.columns import record
from ranking.domain.notes import Note
from ranking.domain.query import DEFAULT_RANKER, PAPER_RANKER
from ranking.wording import TOPICS, Caption, Reason

NOTABLE = 0.01  # a smaller part of a score is not worth a sentence
MOST_REASONS = 3


def caption(ranking: Ranking, aim: Aim, summary: str) -> Note:
    """`summary` is the ranker's own."""
    outcomes, evidence = ranking.outcomes, []
    if paid := outcomes["schools_with_earnings"]:
        evidence.append(Caption.EARNINGS(schools=paid))
    if hires := outcomes["hires"]:
        of_phds = aim.track == "academic" and aim.degree != "phd"
        evidence.append(
            Caption.HIRES(hires=hires, track=aim.track, of_phds=of_phds, schools=outcomes["schools_with_hires"])
        )
    if aim.ranker != DEFAULT_RANKER:
        return Caption.OTHER_RANKER(summary=summary, unchecked=not evidence)
    if evidence:
        return Caption.OUTCOMES(
            evidence=tuple(evidence), professional=aim.track == "professional", studio=outcomes["studio"]
        )
    basis = Caption.OTHER_FIELDS if outcomes["learnt"] else Caption.RESOURCES
    return Caption.PREDICTION(track=aim.track, basis=basis(), studio=outcomes["studio"])


def reasons(ranking: Ranking, position: int, ranker: str) -> list[Note]:
    """What most raises one school's score above the field's average."""
    if ranker == PAPER_RANKER:
        return [Reason.PROXIMITY(proximity=float(1 - ranking.score[position]))]
    return [Reason.TOPIC(topic=topic) for topic, part in _notable(ranking, position) if part > 0][:MOST_REASONS]


def explanation(ranking: Ranking, position: int) -> list[dict[str, Any]]:
    return [
        {"topic": topic.label, "points": round(part, 3), "text": topic.strength if part > 0 else topic.weakness}
        for name, part in _notable(ranking, position)
        for topic in [TOPICS[name]]
    ]


def _notable(ranking: Ranking, position: int) -> list[tuple[str, float]]:
    """The parts of one school's score, largest first."""
    parts = record(ranking.parts, position).items()
    return sorted((each for each in parts if abs(each[1]) >= NOTABLE), key=lambda each: -abs(each[1]))
