"""Reads an applicant's field, degree and track, and fills in those left unsaid."""

from collections import Counter
from functools import lru_cache

from ranking.artifacts.loaded import LoadedBuild
from ranking.data.names.fields import field_of
from ranking.domain.applicant import ApplicantError, UnknownField
from ranking.domain.columns import where
from ranking.domain.programmes import field_for_degree, named_degree
from ranking.domain.query import DEFAULT_RANKER, Profile
from ranking.domain.scales import MIDDLE_BAND, applicant_band
from ranking.recommend.candidates import Candidates
from ranking.wording import DEGREE_TITLES

CACHED_LISTS = 256


class Aims:
    def __init__(self, loaded: LoadedBuild) -> None:
        self._loaded = loaded
        taught = Counter(loaded.programmes["field"].tolist())
        self.titles = {field: loaded.field_matcher.title(field) for field, _ in taught.most_common()}
        self._by_title = {title.lower(): field for field, title in self.titles.items()}
        self._candidates = lru_cache(CACHED_LISTS)(lambda *aim: Candidates(loaded, *aim))
        self._understand = lru_cache(16 * CACHED_LISTS)(self._read_aim)

    def of(self, profile: Profile) -> Candidates:
        if profile.ranker not in (rankers := self._loaded.rankings.rankers):
            problem = f"This build has no ranker named {profile.ranker!r}. Choose from: {', '.join(rankers)}."
            raise ApplicantError({"ranker": problem})
        band = MIDDLE_BAND  # the default ranker's order is the same for everyone
        if profile.ranker != DEFAULT_RANKER:
            band = applicant_band(profile.gpa, profile.gpa_scale, profile.gre_verbal, profile.gre_quant)
        return self._candidates(*self._understand(profile.field, profile.degree, profile.track), profile.ranker, band)

    def degrees(self, field: str) -> Counter[str]:
        """Degrees granted in a year, by kind."""
        programmes = where(self._loaded.programmes, field=field)
        granted: Counter[str] = Counter()
        for degree, count in zip(programmes["degree"], programmes["degrees"].tolist(), strict=True):
            granted[degree] += int(count)
        return granted

    def _read_aim(self, text: str, degree: str | None, track: str | None) -> tuple[str, str, str]:
        series = self._loaded.field_matcher.match(text)
        field = self._by_title.get(text.lower()) or (series and field_of(series))
        if not field:
            raise UnknownField({"field": f"No field matches {text!r}. {self._nearest(text)}"})
        field = field_for_degree(field, degree or named_degree(text))
        title, granted = self._loaded.field_matcher.title(field), self.degrees(field)
        if not granted:
            where = "in the sample" if self._loaded.sample else "on record"
            problem = f"No school {where} grants a graduate degree in {title}. {self._nearest(text)}"
            raise ApplicantError({"field": f"{problem} {self._loaded.notice or ''}".strip()})
        degree = degree or _usual_degree(text, track, granted)
        if degree not in granted:
            choices = ", ".join(kind for kind, _ in granted.most_common())
            problem = f"No school on record grants the {DEGREE_TITLES[degree]} in {title}. Choose from: {choices}."
            raise ApplicantError({"degree": problem})
        return field, degree, track or ("academic" if degree == "phd" else "professional")

    def _nearest(self, text: str) -> str:
        fields = self._loaded.field_matcher
        return f"The nearest are: {'; '.join(map(fields.title, fields.nearest(text)))}."


def _usual_degree(text: str, track: str | None, granted: Counter[str]) -> str:
    if (named := named_degree(text)) and named in granted:
        return named
    if track == "academic" and "phd" in granted:
        return "phd"
    # The PhD is the most granted in many sciences, but those who want one say so.
    return max(granted, key=lambda degree: (degree != "phd", granted[degree]))
