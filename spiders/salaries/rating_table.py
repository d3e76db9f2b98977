import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from gradcrawl.base.table import ANY_TABLE, Layout, TableSpider
from gradcrawl.errors import LayoutError
from gradcrawl.files.documents import Document
from gradcrawl.items import Batch
from gradcrawl.records.validate import validate
from gradcrawl.records.values import number
from gradcrawl.sources.about import About
from gradcrawl.tables.aliases import EMPLOYER, header_aliases

GLUED_RATING = re.compile(r"[\r\n]\d[.,]\d\b.*")  # job listings end a name with its rating
OUT_OF_FIVE = re.compile(r"(/ ?5|out of 5|stars?|★)\s*$", re.IGNORECASE)


class RatingTable(TableSpider):
    name = "rating_table"
    about = About(
        publisher="Any table of employers' ratings, from 1 to 5, and seven published ones from Glassdoor",
        url="https://github.com/glassdoorstars/glassdoor-rating-predictions",
        terms="Those of each table's publisher. Glassdoor keeps its rights in the published ratings, whose "
        "repositories state no licence.",
        adds="How employees rate the employers that graduates join.",
        checked_on="real files",
        flaws="The published ratings date from 2015 to 2023, and many are of employers that advertised jobs in data.",
    )
    suffixes = ANY_TABLE
    layout = Layout(
        "ratings",
        {"employer": [*EMPLOYER["employer"], "name"]}
        | header_aliases(
            rating="overall rating, company rating, employer rating, average rating, ratings, stars, overall, score",
            reviews="review count, reviews count, number of reviews, number of ratings, total reviews, "
            "nb_c_reviews_detailled",
            review="review text, review title, review date, date review, headline, pros",
        ),
        required=("employer", "rating"),
        amounts=("reviews",),
    )

    def read(self, document: Document) -> Iterator[Batch]:
        """A table with a row for each review gives each employer's mean."""
        stars: Counter[str] = Counter()
        reviews: Counter[str] = Counter()
        dropped: Counter[str] = Counter()
        for batch in super().read(document):
            if "review" not in batch.columns or "reviews" in batch.columns:
                yield batch
                continue
            dropped += validate(batch).dropped
            for employer, rating in zip(batch.column("employer"), batch.column("rating"), strict=True):
                stars[employer] += rating
                reviews[employer] += 1
        if reviews or dropped:
            means = [round(stars[employer] / count, 2) for employer, count in reviews.items()]
            dropped["averaged with the employer's other reviews"] = reviews.total() - len(means)
            columns: dict[str, list[Any]] = {"employer": [*reviews], "rating": means, "reviews": [*reviews.values()]}
            yield Batch("ratings", columns | {"dataset": [document.stem] * len(means)}, document.name, +dropped)

    def reshape(self, batch: Batch) -> None:
        batch.convert("employer", lambda name: GLUED_RATING.sub("", name))
        batch.convert("rating", lambda rating: number(OUT_OF_FIVE.sub("", rating), small=True))
        # On a scale of ten, the worst employers would pass for the best and the rest be dropped.
        if sum((rating or 0) > 5 for rating in batch.column("rating")) > max(1, batch.size / 4):
            raise LayoutError(f"{batch.origin} has many ratings above 5. Convert them to a scale of 1 to 5.")
