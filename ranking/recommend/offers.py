"""Offers side by side, after their scholarships."""

import numpy as np

from ranking.domain.answers import OfferComparison, School, WeighedOffer
from ranking.recommend.costs import monthly_payment, payback
from ranking.recommend.notes import money_notes
from ranking.recommend.scored import ScoredCandidates
from ranking.wording import dollars


def weigh_offers(scored: ScoredCandidates, scholarships: dict[int, int]) -> OfferComparison:
    """`scholarships` gives, by position, all that a school pays over the whole degree: waivers and stipends."""
    candidates = scored.candidates
    offers = []
    for rank, position in enumerate(scored.ordered(np.array(sorted(scholarships))).tolist(), 1):
        school, scholarship = scored.school(position, rank), scholarships[position]
        cost = school.cost
        net_cost = None if cost.total is None else cost.total - scholarship
        price = None if cost.tuition is None else cost.tuition + (cost.fees or 0) - scholarship
        offers.append(
            WeighedOffer(
                school=school,
                scholarship=scholarship,
                net_cost=net_cost,
                monthly_payment=None if net_cost is None else monthly_payment(max(net_cost, 0)),
                payback=payback(candidates, scored.profile, school.salary, price, cost.years),
                verdict="",
            )
        )
    for offer in offers:
        offer.verdict = _verdict(offer, offers)
    notes = [
        "A scholarship is all that the school pays over the whole degree, tuition waivers and stipends included.",
        *money_notes(scored, [offer.school for offer in offers]),
    ]
    return OfferComparison(candidates.loaded.sample, candidates.loaded.notice, candidates.aim, offers, notes)


def _verdict(offer: WeighedOffer, offers: list[WeighedOffer]) -> str:
    if offer.net_cost is None:
        return "Its whole cost is not published, so ask the school for its budget."
    rivals = [(other.net_cost, other.school) for other in offers if other is not offer and other.net_cost is not None]
    if not rivals:
        return "There is no other offer with a known cost to set against it."
    for net_cost, school in rivals:
        if school.rank < offer.school.rank and net_cost <= offer.net_cost:
            return f"{school.name} ranks higher and costs no more.{_close(offer.school, school)}"
    least, cheapest = min(rivals, key=lambda rival: rival[0])
    if offer.net_cost <= least:
        return "Ranks highest and costs least." if offer.school.rank == 1 else "Costs least."
    extra = dollars(offer.net_cost - least)
    return f"Ranks above {cheapest.name}, and costs {extra} more.{_close(offer.school, cheapest)}"


def _close(one: School, other: School) -> str:
    overlap = one.place_low <= other.place_high and other.place_low <= one.place_high
    return " Their places are too close to tell apart." if overlap else ""
