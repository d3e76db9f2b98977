"""What a page or cache says: ratings, and salaries that each summarise a title's reports."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from gradcrawl.items import Batch
from gradcrawl.records.values import day, year
from gradcrawl.records.wages import annual_salary

DATASET = "glassdoor"
_LEGAL_FORMS = {"the", "inc", "llc", "llp", "lp", "ltd", "corp", "corporation", "co", "company", "plc", "com"}
_SENIORITY = {"i", "ii", "iii", "iv", "v", "senior", "sr", "junior", "jr", "staff", "principal", "lead"}


@dataclass
class Figures:
    ratings: dict[str, dict[str, Any]] = field(default_factory=dict)  # by employer
    salaries: list[dict[str, Any]] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)  # salaries
    pages: int = 1  # of the employer's salaries

    def __bool__(self) -> bool:
        return bool(self.ratings or self.salaries or self.dropped)

    def add_rating(self, employer: str, rating: str, reviews: str) -> None:
        """A page states a rating several times. The first with a count of reviews is kept."""
        if employer and rating and not self.ratings.get(employer, {}).get("reviews"):
            self.ratings[employer] = {"dataset": DATASET, "employer": employer, "rating": rating, "reviews": reviews}

    def add_salary(
        self, employer: str, title: str, pay: str, *, period: str, currency: str, count: str, when: str
    ) -> None:
        if currency != "USD":
            self.dropped["pay not in US dollars"] += 1
            return
        self.salaries.append(
            {
                "id": f"{employer.casefold()}\n{title.casefold()}\n{period}\n{year(when)}",
                "dataset": DATASET,
                "employer": employer,
                "title": title,
                "annual_salary": annual_salary(pay, period),
                "reports": count or 1,
                "year": year(when),
                "as_of": day(when) if len(when) > 4 else None,
            }
        )

    def batches(self, origin: str) -> Iterator[Batch]:
        if self.ratings:
            yield Batch.from_records("ratings", list(self.ratings.values()), origin)
        if self.salaries or self.dropped:
            yield Batch.from_records("salaries", self.salaries, origin, self.dropped)


def employer_key(name: str) -> str:
    return " ".join(word for word in re.findall(r"\w+", name.casefold()) if word not in _LEGAL_FORMS)


def title_key(title: str) -> str:
    return " ".join(word for word in re.findall(r"[^\W\d]+", title.casefold()) if word not in _SENIORITY)
