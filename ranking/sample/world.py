"""The fiction behind the sample. Hidden qualities drive every figure, so the models have something true to find."""

from dataclasses import dataclass
from math import exp
from random import Random

PLACES = """Alderwick Amberfell Ashgrove Bellmarsh Birchollow Brackenmoor Brightwater Calloway Cinderford Copperleigh
Dunmarrow Eastervale Elmsworth Emberlyn Fallowmere Fernhaven Foxbarrow Gallowmere Glenharrow Greywater Hallowick
Harrowgate Hazelmoor Heronsgate Ironvale Ivorwood Juniperton Kestrelby Kingsmarsh Larkhollow Lindenmere Marrowfield
Mistvale Northwold Oakenshaw Otterbourne Pellingham Pinemarch Quillhaven Ravenmoor Redwillow Rookwood Saltmarrow
Silverlode Starling Stonehollow Tamarind Thornbury Umberlee Valemont Violetford Westmarrow Whitlocke Willowmere
Winterbourne Wrenfield Yarrowby Yewdale Zephyrhill Zinnia""".split()  # noqa: SIM905
STATES = {"MA": 1, "NY": 2, "PA": 2, "IL": 3, "MI": 3, "MN": 4, "GA": 5, "NC": 5, "TX": 6, "CO": 7, "CA": 8, "WA": 8}
FIRMS = (
    "Bluefinch Cobaltine Driftworks Everquill Fablewire Gildhall Hexwell Inkberry Jadeline Kilnworks Lumenary Mothlight"
)
TRADES = ("Systems", "Analytics", "Health")


@dataclass(frozen=True)
class Field:
    name: str
    cip: str
    series_title: str
    job: str
    occupation: str
    pay: int
    popularity: int
    doctoral: bool = True


FIELDS = (
    Field("Computer Science", "11.0701", "Computer Science", "Software Engineer", "15-1252", 105_000, 8),
    Field("Electrical Engineering", "14.1001", "Electrical Engineering", "Engineer", "17-2071", 95_000, 3),
    Field("Economics", "45.0601", "Economics", "Economist", "19-3011", 80_000, 3),
    Field("Physics", "40.0801", "Physics", "Data Scientist", "15-2051", 78_000, 2),
    Field("Business Administration", "52.0201", "Business", "Product Manager", "11-2021", 92_000, 2, False),
    Field("Speech Pathology", "51.0203", "Communication Disorders", "Therapist", "29-1127", 66_000, 2, False),
)  # fmt: skip


@dataclass(frozen=True)
class MadeUpSchool:
    unitid: int
    name: str
    city: str
    state: str
    public: bool
    quality: float  # a z-score
    students: int
    online_share: int


@dataclass(frozen=True)
class MadeUpProgramme:
    school: MadeUpSchool
    field: Field
    degree: str  # masters or phd
    quality: float
    graduates: int

    def admit_chance(self, strength: float) -> float:
        """Among applicants who report, for one whose strength is this z-score."""
        return 1 / (1 + exp(self.quality + (self.degree == "phd") - 0.7 - 1.1 * strength))


@dataclass(frozen=True)
class Firm:
    name: str
    quality: float


class World:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.schools = [self._school(number, place) for number, place in enumerate(PLACES)]
        self.programmes = [programme for school in self.schools for programme in self._programmes(school)]
        self.firms = [Firm(f"{name} {trade}", self.random.gauss()) for name in FIRMS.split() for trade in TRADES]

    def around(self, typical: float, quality: float, effect: float, noise: float = 0.1) -> int:
        """A positive figure that grows with quality."""
        return round(typical * exp(effect * quality + self.random.gauss(0, noise)))

    def score(self, typical: float, quality: float, spread: float, best: float) -> float:
        return min(best, typical + spread * (0.7 * quality + self.random.gauss(0, 0.6)))

    def offering(self, field: Field, degree: str) -> list[MadeUpProgramme]:
        return [programme for programme in self.programmes if programme.field == field and programme.degree == degree]

    def _school(self, number: int, place: str) -> MadeUpSchool:
        quality, public = self.random.gauss(), self.random.random() < 0.55
        form = (
            ("{} State University", "University of {}") if public else ("{} University", "{} Institute of Technology")
        )
        return MadeUpSchool(
            unitid=990_001 + number,  # above every real UNITID
            name=self.random.choice(form).format(place),
            city=place,
            state=self.random.choice(list(STATES)),
            public=public,
            quality=quality,
            students=self.around(4000, quality, 0.4, 0.4),
            online_share=85 if number % 15 == 7 else self.random.randint(2, 25),
        )

    def _programmes(self, school: MadeUpSchool) -> list[MadeUpProgramme]:
        programmes = []
        for field in FIELDS:
            if field is FIELDS[0] or self.random.random() < 0.7:
                quality = school.quality + self.random.gauss(0, 0.35)
                programmes.append(
                    MadeUpProgramme(school, field, "masters", quality, self.around(60, quality, 0.3, 0.4))
                )
                if field.doctoral and quality > -0.6:
                    programmes.append(
                        MadeUpProgramme(school, field, "phd", quality, self.around(12, quality, 0.4, 0.3))
                    )
        return programmes
