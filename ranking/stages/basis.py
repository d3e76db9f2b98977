"""Says in plain words what each query's order rests on."""

from typing import NamedTuple

import pandas as pd


class Basis(NamedTuple):
    field: str
    degree: str
    track: str
    studio: bool
    paid: int  # schools with earnings
    hires: int
    placing: int  # schools with hires


def summarize(examples: pd.DataFrame, outcomes: pd.DataFrame) -> list[Basis]:
    hires = outcomes["placements_hires"].where(outcomes["placements_precision"] > 0, 0).round().astype(int)
    paid = outcomes["earnings_precision"] > 0
    queries = examples.groupby("query")[["field", "degree", "track", "studio"]].first()
    totals = pd.DataFrame({"paid": paid, "hires": hires, "placing": hires > 0}).groupby(examples["query"]).sum()
    return [Basis(*row) for row in queries.join(totals).itertuples(index=False)]


def describe(query: Basis, learnt: bool) -> str:
    sentences = [_evidence(query) if query.paid or query.hires else _no_evidence(query, learnt)]
    if query.studio:
        sentences.append("No source measures artistic success, so conservatories and art schools may rank too low.")
    return " ".join(sentences)


def _evidence(query: Basis) -> str:
    known = []
    if query.paid:
        known.append(f"graduates' earnings at {_schools(query.paid)} (allowing for region and speciality)")
    if query.hires:
        whose = " of the departments' PhDs" if query.track == "academic" and query.degree != "phd" else ""
        known.append(f"{query.hires:,} known {query.track} jobs{whose} from {_schools(query.placing)}")
    standing = " Academic standing counts too, most where schools pay alike." if query.track == "professional" else ""
    return f"The order rests on {' and on '.join(known)}. A prediction fills in where data is thin.{standing}"


def _no_evidence(query: Basis, learnt: bool) -> str:
    rest = "what goes with good outcomes in other fields" if learnt else "the schools' resources"
    return (
        f"There is no data on where these graduates go on the {query.track} track. The order is a prediction from "
        f"{rest} and from where applicants apply, so read it as a rough guide."
    )


def _schools(count: int) -> str:
    return "1 school" if count == 1 else f"{count:,} schools"
