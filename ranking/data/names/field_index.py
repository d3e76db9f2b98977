"""Turns the CIP list and the alias table into the lookups that `FieldMatcher` searches."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from ranking.data.names.field_words import SHORT_FORMS, field_key
from ranking.data.names.fields import Rank
from ranking.data.names.text import data_rows, listed, word_list

TELLING = 0.7  # share of a word's use that one series must have for the word alone to name it
_BRACKETS = re.compile(r"\([^)]*\)")
_EXAMPLE_BREAK = re.compile(r"(?:^Examples:|,)?\s+-\s+|\s*[|;]\s*")


def index_fields(
    cip_codes: pd.DataFrame, graduate: pd.DataFrame, corrections: Mapping[str, str | None]
) -> dict[str, Any]:
    """`graduate` is the completions at graduate level, with `series` and `field`."""
    schools = {
        **graduate.groupby("series")["unitid"].nunique().to_dict(),
        **graduate.groupby("cip")["unitid"].nunique().to_dict(),
    }
    codes = cip_codes[cip_codes["cip"].str.len() >= 5].fillna({"examples": ""}).sort_values("cip")
    titles = {code.cip: code.title.rstrip(". ") for code in codes.itertuples() if len(code.cip) == 5}
    claims: dict[str, Counter[str]] = defaultdict(Counter)
    titled = set()
    for code in codes.itertuples():
        if (series := code.cip[:5]) in schools and not series.endswith(".99"):  # "Other" names no subject
            titled.add(field_key(code.title))
            for name, weight in _names(code.title, code.examples):
                claims[field_key(name)][series] += weight * (schools.get(code.cip, 0) + 0.5)
    vague = {field_key(word) for word in word_list("field_words.csv", "vague")}
    phrases = {
        phrase: claimants.most_common(1)[0][0]
        for phrase, claimants in claims.items()
        if not vague.issuperset(phrase.split())
    }
    table = data_rows("fields.csv")
    titles |= {row["series"]: row["title"] for row in table}
    common = {field_key(row["title"]): row["series"] for row in reversed(table)}
    common |= {field_key(alias): row["series"] for row in table for alias in listed(row["aliases"])}
    phrases |= common
    phrases.pop("", None)
    ranks = dict.fromkeys(sorted(phrases.keys() - common.keys() - titled), Rank.UMBRELLA)
    well_known = set(common.values())
    ranks |= {phrase: Rank.UMBRELLA for phrase, series in phrases.items() if series not in well_known}
    for rank in (Rank.UMBRELLA, Rank.BROAD):
        ranks |= dict.fromkeys(sorted(map(field_key, word_list("field_words.csv", rank.name.lower()))), rank)
    sure = {word for phrase in common.keys() | titled for word in phrase.split() if len(word) > 4} - vague

    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for phrase, series in phrases.items():
        for word in phrase.split():
            uses[word][series] += schools.get(series, 0) + 1
    leading = {word: counts.most_common(1)[0] for word, counts in uses.items() if word in sure}
    offered = graduate.groupby("field")["unitid"].nunique().sort_values(ascending=False, kind="stable")
    return {
        "phrases": phrases,
        "hints": {word: series for word, (series, use) in leading.items() if use >= TELLING * uses[word].total()},
        "ranks": ranks,
        "words": dict.fromkeys([*sorted(vague), *SHORT_FORMS], 1)
        | {word: counts.total() for word, counts in uses.items()},
        "titles": titles,
        "offered": offered.to_dict(),
        "corrections": dict(corrections),
    }


def _names(title: str, examples: str) -> Iterator[tuple[str, float]]:
    """What a CIP entry is called, and how sure each name is."""
    title = _BRACKETS.sub("", title)
    yield title, 1
    sides = title.split("/")
    if len(sides) == 2:
        left, right = sides[0].split(), sides[1].split()
        # "Cell/Cellular Biology" shares its last words, and "Painting/Drawing" shares none.
        yield " ".join(left + right[1:] if len(left) == 1 else left), 0.5
        yield " ".join(left[:-1] + right if len(right) == 1 else right), 0.5
    for example in _EXAMPLE_BREAK.split(_BRACKETS.sub("", examples)):
        yield example, 0.05
