"""The sample's IPEDS, Scorecard and official admission files."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ranking.sample.files import write_table
from ranking.sample.world import FIELDS, STATES, MadeUpProgramme, MadeUpSchool, World


def write(world: World, folder: Path) -> None:
    surveys: dict[str, Callable[[World, MadeUpSchool], dict[str, Any]]] = {
        "hd2024": _directory,
        "ic2023": _characteristics,
        "ic2023_ay": _prices,
        "drvef2023": _enrolment,
        "drvhr2023": lambda world, school: {"SALTOTL": world.around(105_000, school.quality, 0.2, 0.08)},
        "drvgr2023": lambda world, school: {"GBA6RTT": round(world.score(70, school.quality, 14, 98))},
        "adm2023": lambda world, school: {"APPLCN": world.around(25_000, school.quality, 0.3), "ADMSSN": 9000},
        "s2023_sis": lambda world, school: {"FACSTAT": 0, "SISTOTL": world.around(school.students / 4, 0, 0, 0.2)},
    }
    for name, figures in surveys.items():
        rows = ({"UNITID": school.unitid} | figures(world, school) for school in world.schools)
        write_table(folder / "ipeds" / f"{name}.csv", rows)
    for name, public, columns in (("f1a", True, ("F1H02", "F1C021")), ("f2", False, ("F2H02", "F2E021"))):
        rows = (_finance(world, school, *columns) for school in world.schools if school.public == public)
        write_table(folder / "ipeds" / f"f2223_{name}.csv", rows)
    write_table(folder / "ipeds" / "c2024_a.csv", map(_completions, world.programmes))
    write_table(folder / "ipeds" / "CIPCode2020.csv", _codes())
    write_table(
        folder / "scorecard" / "Most-Recent-Cohorts-Field-of-Study.csv",
        (row for programme in world.programmes for row in _earnings(world, programme)),
    )
    write_table(
        folder / "admission_table" / "official-rates.csv",
        (_official_rate(world, programme) for programme in world.programmes[::4]),
    )
    write_table(folder / "programme_table" / "programmes.csv", map(_facts, world.programmes[1::3]))


def _directory(_world: World, school: MadeUpSchool) -> dict[str, Any]:
    return {
        "INSTNM": school.name,
        "IALIAS": school.city,
        "CITY": school.city,
        "STABBR": school.state,
        "OBEREG": STATES[school.state],
        "WEBADDR": f"{school.city.lower()}.example",
        "CONTROL": 1 if school.public else 2,
        "GROFFER": 1,
        "CYACTIVE": 1,
    }


def _characteristics(world: World, school: MadeUpSchool) -> dict[str, Any]:
    return {"APPLFEEG": 5 * world.around(15, school.quality, 0.2), "DISTNCED": 2}


def _prices(world: World, school: MadeUpSchool) -> dict[str, Any]:
    outside = world.around(26_000 if school.public else 44_000, school.quality, 0.15, 0.15)
    inside = outside * 2 // 5 if school.public else outside
    fee = world.around(1400, 0, 0, 0.4)
    return {
        "TUITION6": inside,
        "TUITION7": outside,
        "FEE6": fee,
        "FEE7": fee,
        "HRCHG6": inside // 22,
        "HRCHG7": outside // 22,
        "CHG7AY3": world.around(15_000, 0, 0, 0.15),
    }


def _enrolment(world: World, school: MadeUpSchool) -> dict[str, Any]:
    return {
        "ENRTOT": school.students * 4,
        "FTE": school.students * 7 // 2,
        "EFGRAD": school.students,
        "EFGRADFT": school.students * (95 - school.online_share) // 100,
        "PCGENRNR": min(70, world.around(22, school.quality, 0.35, 0.2)),
        "PCGDEEXC": school.online_share,
        "STUFACR": world.around(14, school.quality, -0.25),
    }


def _finance(world: World, school: MadeUpSchool, endowment: str, research: str) -> dict[str, Any]:
    return {
        "UNITID": school.unitid,
        endowment: world.around(9e8, school.quality, 1.1, 0.5),
        research: world.around(1.2e8, school.quality, 1.0, 0.4),
    }


def _completions(programme: MadeUpProgramme) -> dict[str, Any]:
    return {
        "UNITID": programme.school.unitid,
        "CIPCODE": programme.field.cip,
        "MAJORNUM": 1,
        "AWLEVEL": 17 if programme.degree == "phd" else 7,
        "CTOTALT": programme.graduates,
        "CTOTALW": programme.graduates * 2 // 5,
    }


def _codes() -> list[dict[str, Any]]:
    return [
        {"CIPCode": code, "Action": "No substantive changes", "CIPTitle": f"{title}."}
        for field in FIELDS
        for code, title in ((field.cip[:5], field.series_title), (field.cip, field.name))
    ]


def _earnings(world: World, programme: MadeUpProgramme) -> Iterator[dict[str, Any]]:
    doctoral = programme.degree == "phd"
    pay = world.around(programme.field.pay * (1.2 if doctoral else 1), programme.quality, 0.15, 0.06)
    published = world.random.random() < (0.3 if doctoral else 0.85)
    row = {
        "UNITID": programme.school.unitid,
        "OPEID6": programme.school.unitid,
        "CIPCODE": programme.field.cip[:5].replace(".", ""),
        "CREDLEV": 6 if doctoral else 5,
        "IPEDSCOUNT1": programme.graduates,
        "DEBT_ALL_STGP_EVAL_MDN": world.around(38_000, 0, 0, 0.25) if published else "PS",
        "EARN_MDN_1YR": pay if published else "PS",
        "EARN_MDN_4YR": world.around(pay * 1.3, 0, 0, 0.04) if published else "PS",
    }
    yield row
    if published and not doctoral:  # a bachelor's pay is what a degree's payback is measured from
        college = world.around(programme.field.pay * 0.7, programme.school.quality, 0.1, 0.15)
        yield row | {"CREDLEV": 3, "EARN_MDN_1YR": college, "EARN_MDN_4YR": college * 13 // 10}


def _official_rate(world: World, programme: MadeUpProgramme) -> dict[str, Any]:
    applied = world.around(500, programme.quality, 0.4)
    return {
        "school": programme.school.name,
        "field": programme.field.name,
        "degree": programme.degree,
        "year": 2024,
        "applied": applied,
        "admitted": round(applied * programme.admit_chance(strength=-0.9)),  # those who report are the stronger ones
    }


def _facts(programme: MadeUpProgramme) -> dict[str, Any]:
    phd, selective = programme.degree == "phd", programme.quality > 0
    return {
        "School": programme.school.name,
        "Programme": programme.field.name,
        "Degree": programme.degree,
        "Year": 2025,
        "Publisher": "The programme's own page",
        "Tuition": "" if phd or programme.school.public else round(48_000 + 6_000 * programme.quality, -2),
        "Stipend": round(34_000 + 3_000 * programme.quality, -2) if phd else "",
        "Deadline": "15 Dec" if phd or selective else "1 Mar",
        "GRE": "Required" if selective else "Optional",
        "Link": f"https://{programme.school.city.lower()}.example/apply",
    }
