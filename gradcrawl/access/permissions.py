"""What the operator states that they hold permission for. Crawls and the build both ask here."""

import os

from gradcrawl.errors import UserError

VARIABLE = "GRADCRAWL_PERMISSIONS"
CLOSED_SITES = ("linkedin", "glassdoor")  # their terms forbid crawling
AI_TRAIN = "ai-train"  # fitting models on rows fetched under `Content-Signal: ai-train=no`


def permitted(what: str) -> bool:
    stated = set(os.environ.get(VARIABLE, "").lower().replace(",", " ").split())
    known = (*CLOSED_SITES, AI_TRAIN)
    if unknown := sorted(stated.difference(known)):
        raise UserError(f"{VARIABLE} lists {unknown[0]!r}. It can list {', '.join(known)}.")
    return what in stated


def require_permission(site: str, instead: str = "") -> None:
    if not permitted(site):
        raise UserError(
            f"The terms of {site} forbid crawling, so no request was made to it. {instead}{' ' if instead else ''}"
            f"If you hold the site's permission, set {VARIABLE}={site}."
        )
