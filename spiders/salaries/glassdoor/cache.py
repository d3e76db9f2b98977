"""The cache of GraphQL answers that a page carries, or one object saved from it."""

from collections.abc import Iterator
from typing import Any

from gradcrawl.errors import UserError
from gradcrawl.files.markup import dig, dig_list, dig_text, parse_json
from spiders.salaries.glassdoor.figures import Figures


class Cache:
    def __init__(self, data: Any) -> None:
        self.objects = list(_objects(data))
        # `{"__ref": "Employer:9079"}` stands for the object under that key.
        self.shared = {key: value for each in self.objects if "ROOT_QUERY" in each for key, value in each.items()}

    def at(self, value: Any, *path: str) -> Any:
        for step in path:
            value = dig(value, step)
            value = self.shared.get(dig_text(value, "__ref"), value)
        return value

    def text(self, value: Any, *path: str) -> str:
        return dig_text(self.at(value, *path))

    def of_type(self, name: str) -> list[dict[str, Any]]:
        return [each for each in self.objects if each.get("__typename") == name]


def read_cache(data: Any, figures: Figures, employer: str) -> None:
    """`employer` names the one that the page is about, which the 2025 salaries do not."""
    cache = Cache(data)
    _read_ratings(cache, figures)

    def add(listing: Any, row: Any, employer: str, pay: str, period: str, count: str) -> None:
        title, currency = cache.text(row, "jobTitle", "text"), cache.text(row, "currency", "code")
        when = dig_text(listing, "mostRecent")
        figures.add_salary(employer, title, pay, period=period, currency=currency, count=count, when=when)

    for listing in cache.of_type("SalariesByEmployer"):
        asked = cache.text(listing, "queryEmployer", "shortName") or employer
        for row in dig_list(listing, "results"):
            named = cache.text(row, "employer", "shortName") or asked
            add(listing, row, named, dig_text(row, "medianBasePay"), dig_text(row, "payPeriod"), dig_text(row, "count"))
        _note_pages(figures, listing.get("pages"))
    for listing in cache.of_type("AggregatedSalaryEstimates"):
        rows = dig_list(listing, "results")
        if rows and not employer:
            raise UserError("Its salaries name no employer. Add `-a employer=NAME`, or call it NAME-Salaries.json.")
        for row in rows:
            pay = {dig_text(each, "ident"): each for each in dig_list(row, "basePayStatistics", "percentiles")}
            # The period is unstated, so the size tells an hour from a year.
            add(listing, row, employer, dig_text(pay, "P50", "value"), "", dig_text(row, "salaryCount"))
        _note_pages(figures, listing.get("numPages"))


def _read_ratings(cache: Cache, figures: Figures) -> None:
    queries = cache.shared.get("ROOT_QUERY")
    for key, reviews in queries.items() if isinstance(queries, dict) else ():
        if key.startswith("employerReviews("):
            asked = dig_text(parse_json(key.partition("(")[2].removesuffix(")")), "employer", "id")
            figures.add_rating(
                dig_text(cache.shared, f"Employer:{asked}", "shortName"),
                cache.text(reviews, "ratings", "overallRating"),
                cache.text(reviews, "ratings", "reviewCount") or dig_text(reviews, "allReviewsCount"),
            )


def _note_pages(figures: Figures, pages: Any) -> None:
    figures.pages = max(figures.pages, pages if isinstance(pages, int) else 1)


def _objects(data: Any) -> Iterator[dict[str, Any]]:
    waiting = [data]
    for value in waiting:
        if isinstance(value, dict):
            yield value
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value
