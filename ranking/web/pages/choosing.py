"""The lists of schools that a visitor puts together in a page's address."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from ranking.api import GradRanking, Profile
from ranking.domain.query import MAX_APPLICATIONS
from ranking.web.current import ranking_for
from ranking.web.query_string import QueryString
from ranking.web.rendering import attempt, render


def page_of_schools(
    request: Request,
    template: str,
    ask: Callable[[list[str], Profile], object],
    boxes: Collection[str] = (),
    **context: Any,
) -> Response:
    """A page about the list `school`. `boxes` are its own, whose problems it shows."""
    params = QueryString.of(request)
    profile = params.parse(Profile)
    redirect, problems = add_school(request, params, "school")
    if redirect:
        return redirect
    schools = params.each("school")
    answer, others = attempt(lambda: ask(schools, profile), ["schools", *boxes]) if schools else (None, {})
    chosen = chosen_schools(ranking_for(request), schools)
    return render(request, template, params, problems | others, answer=answer, chosen=chosen, **context)


def add_school(request: Request, params: QueryString, name: str) -> tuple[Response | None, dict[str, str]]:
    """If a school was typed into the box `add`: a redirect that has it in the list `name`, or else the problem."""
    if not (typed := params.one("add")):
        return None, {}
    report, problems = attempt(lambda: ranking_for(request).school(typed), ["school"])
    if report is None:
        return None, {"add": problems["school"]}
    changes = params.values | {"add": [], name: params.plus(name, report.unitid)}
    if name == "pin":
        changes["exclude"] = params.minus("exclude", report.unitid)
    return RedirectResponse(params.link(request.url.path, **changes), 303), {}


def chosen_schools(ranking: GradRanking, schools: Sequence[str]) -> dict[str, str]:
    """Each entry's name. One that the build does not know keeps its text, so that it can still be removed."""

    def name_of(school: str) -> str:
        report, _ = attempt(lambda: ranking.school(school), ["school"])
        return report.name if report else school

    return {school: name_of(school) for school in schools[: 2 * MAX_APPLICATIONS]}
