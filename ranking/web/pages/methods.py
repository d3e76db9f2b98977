"""The pages that explain the product."""

from fastapi import APIRouter, Request, Response

from ranking.web.current import ranking_for
from ranking.web.query_string import QueryString
from ranking.web.rendering import render

router = APIRouter()


@router.get("/methods")
async def methods(request: Request) -> Response:
    return render(request, "methods.html", QueryString.of(request), manifest=ranking_for(request).methods())


@router.get("/docs")
async def api_docs(request: Request) -> Response:
    return render(request, "docs.html", QueryString({}))
