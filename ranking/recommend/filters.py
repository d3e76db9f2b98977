"""The applicant's limits. A school with no figure to judge by fails, or is marked, and is always counted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ranking.domain.answers import Limit
from ranking.domain.applicant import ApplicantError
from ranking.domain.regions import REGION_OF
from ranking.recommend.candidates import Candidates
from ranking.recommend.scored import ScoredCandidates
from ranking.wording import INCLUDE_UNKNOWN, schools


@dataclass(frozen=True)
class Filter:
    name: str  # the query's field
    subject: str  # "tuition"
    text: str  # "tuition of at most $30,000 a year"
    passes: np.ndarray
    unknown: np.ndarray
    values: np.ndarray | None = None  # for a limit on a number, with the bound and how to write one
    bound: float = 0
    template: str = ""


def bounded(name: str, subject: str, values: np.ndarray, bound: float, template: str) -> Filter:
    most = name.startswith("max")
    text = f"{subject} of at {'most' if most else 'least'} {template.format(bound)}"
    passes = values <= bound if most else values >= bound
    return Filter(name, subject, text, passes, np.isnan(values), values, bound, template)


def filters_of(scored: ScoredCandidates) -> Iterator[Filter]:
    """A test for each limit that the applicant set."""
    candidates, profile, prices, chance = scored.candidates, scored.profile, scored.prices, scored.estimates.chance
    columns = candidates.columns
    always_known = np.zeros(len(candidates), dtype=bool)
    if profile.max_tuition is not None and not scored.funded:
        yield bounded("max_tuition", "tuition", prices.yearly_tuition, profile.max_tuition, "${:,.0f} a year")
    if profile.max_cost is not None and not scored.funded:
        yield bounded("max_cost", "whole cost", prices.total, profile.max_cost, "${:,.0f}")
    if profile.min_salary:
        yield bounded("min_salary", "salary", columns["salary"], profile.min_salary, "${:,.0f}")
    if profile.min_chance:
        yield bounded("min_chance", "chance", chance, profile.min_chance, "{:.0%}")
    if profile.max_chance is not None and profile.max_chance < 1:
        yield bounded("max_chance", "chance", chance, profile.max_chance, "{:.0%}")
    if profile.region or profile.school_state:
        states = (*profile.school_state, *(state for state, region in REGION_OF.items() if region in profile.region))
        places = " or ".join([*(f"the {region.title()}" for region in profile.region), *profile.school_state])
        name = "region" if profile.region else "school_state"
        yield Filter(name, "place", f"a school in {places}", candidates.located_in(states), candidates.state_unknown)
    if profile.control:
        unknown = ~columns["control"].astype(bool)
        passes = ((columns["control"] == "public") == (profile.control == "public")) & ~unknown
        yield Filter("control", "kind of school", f"a {profile.control} school", passes, unknown)
    if profile.mode:
        offered = columns[profile.mode]
        text = "study online" if profile.mode == "online" else "study on campus"
        yield Filter("mode", "mode of study", text, offered == 1, np.isnan(offered))
    if profile.speciality:
        codes = _speciality_codes(candidates, profile.speciality)
        teachers = candidates.specialities["unitid"][np.isin(candidates.specialities["cip"], codes)]
        text = f"a speciality in {' or '.join(candidates.speciality_titles[code] for code in codes)}"
        yield Filter("speciality", "speciality", text, np.isin(candidates.unitids, teachers), always_known)


def _speciality_codes(candidates: Candidates, text: str) -> list[str]:
    """Words match by their stems, so that "nurse anesthesia" finds Nurse Anesthetist."""
    titles = candidates.speciality_titles
    words = re.findall(r"\w+", text.lower().replace("ae", "e"))
    stems = [re.compile(rf"\b{word[: max(4, len(word) - 3)]}", re.IGNORECASE) for word in words if word != "and"]
    codes = [code for code, title in titles.items() if text.lower() in (code, title.lower())] or [
        code for code, title in titles.items() if stems and all(stem.search(title.replace("ae", "e")) for stem in stems)
    ]
    if not codes:
        choices = "; ".join(list(titles.values())[:8])
        problem = f"No speciality of {candidates.aim.field_title} matches {text!r}. The most studied are: {choices}."
        raise ApplicantError({"speciality": problem})
    return codes


class Screening:
    """The schools that are left after some tests."""

    def __init__(self, filters: list[Filter], eligible: np.ndarray, include_unknown: bool) -> None:
        self._filters, self._eligible, self._include_unknown = filters, eligible, include_unknown
        self._fails = [~(each.passes | each.unknown if include_unknown else each.passes) for each in filters]
        self._failures = sum(self._fails, np.zeros(len(eligible), dtype=int))
        self.kept = eligible & (self._failures == 0)

    def _only_failing(self, index: int) -> np.ndarray:
        return self._eligible & self._fails[index] & (self._failures == 1)

    def limits(self) -> list[Limit]:
        kept = _count(self.kept)
        return [
            Limit(
                each.name,
                each.text,
                failed=_count(~each.passes & ~each.unknown),
                unknown=_count(each.unknown),
                without=kept + _count(self._only_failing(index)),
            )
            for index, each in enumerate(self._filters)
        ]

    def cautions(self, position: int) -> list[str]:
        return [
            f"Its {each.subject} is unknown, so it may not meet your limit."
            if each.unknown[position]
            else f"It misses your limit: {each.text}."
            for each in self._filters
            if not each.passes[position]
        ]

    def notes(self) -> Iterator[str]:
        for index, each in enumerate(self._filters):
            if count := _count(each.unknown & (self.kept if self._include_unknown else self._only_failing(index))):
                which = f"{schools(count)} whose {each.subject} is unknown."
                yield (
                    f"Kept and marked: {which}"
                    if self._include_unknown
                    else f"Left out: {which} {INCLUDE_UNKNOWN} to list them."
                )

    def relax(self) -> str | None:
        """What to change when no school is left."""
        if self.kept.any():
            return None
        ways = [
            _way_out(each, near)
            for index, each in enumerate(self._filters)
            if (near := self._only_failing(index)).any()
        ]
        if ways:
            return f"No school meets your limits. Relax this one: {' Or this one: '.join(ways)}"
        if not self._eligible.any():
            return "No school is left: each one is excluded, or seems to admit no outside applicants."
        closest = int(np.where(self._eligible, self._failures, len(self._filters) + 1).argmin())
        texts = [each.text for each, fails in zip(self._filters, self._fails, strict=True) if fails[closest]]
        return f"No school meets your limits. Relax these together: {'; '.join(texts)}."


def _way_out(each: Filter, near: np.ndarray) -> str:
    advice = f"{each.text}. It alone keeps out {schools(_count(near))}"
    if each.values is None:
        return f"{advice}."
    values = each.values[near & ~each.unknown]
    if not len(values):
        return f"{advice}, all with no figure for it."
    return f"{advice}; the nearest has {each.template.format(values[np.abs(values - each.bound).argmin()])}."


def _count(mask: np.ndarray) -> int:
    return int(np.count_nonzero(mask))
