"""One scrapyd server, through its JSON API."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import requests

from gradcrawl.errors import UserError
from gradcrawl.hosts import is_loopback
from gradcrawl.scheduling.egg import PROJECT

TIMEOUT_SECONDS = (5, 120)  # to connect, and to answer: a deployment imports every spider first


class NodeError(UserError):
    """A node is out of reach, or turned a request down."""


@dataclass(frozen=True)
class Node:
    url: str = field(repr=False)  # may hold a password

    def __str__(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2]

    def deploy(self, egg: bytes) -> int:
        """Returns how many spiders the node found in the egg."""
        fields = {"project": PROJECT, "version": str(time.time_ns() // 10**6)}
        return self._call("POST", "addversion", data=fields, files={"egg": egg})["spiders"]

    def submit(self, job_id: str, spider: str, arguments: dict[str, str]) -> None:
        self._call("POST", "schedule", data=arguments | {"project": PROJECT, "spider": spider, "jobid": job_id})

    def jobs(self) -> dict[str, list[dict[str, Any]]]:
        """The project's `pending`, `running` and `finished` jobs."""
        return self._call("GET", "listjobs", params={"project": PROJECT})

    def _call(self, method: str, service: str, **options: Any) -> Any:
        if is_loopback(self.url):  # a proxy's loopback is another machine's
            options["proxies"] = {"no_proxy": urlsplit(self.url).hostname}
        try:
            response = requests.request(method, f"{self.url}/{service}.json", timeout=TIMEOUT_SECONDS, **options)
        except requests.RequestException:
            raise NodeError(f"scrapyd does not answer at {self}. Is it running?") from None
        if response.status_code == 401:
            raise NodeError(f"scrapyd at {self} wants a user name and password. Put them in ~/.netrc or in its URL.")
        try:
            answer = response.json()
            if answer["status"] == "ok":
                return answer
            message = answer["message"].strip().rpartition("\n")[2]  # the last line of a traceback
        except (ValueError, LookupError, TypeError):
            raise NodeError(f"{self} does not answer as scrapyd does.") from None
        if message == f"project '{PROJECT}' not found":  # scrapyd's errors have no codes
            raise NodeError(f"scrapyd at {self} has no spiders yet. Run `gradrank deploy`.")
        raise NodeError(f"scrapyd at {self} answered: {message.rstrip('.')}.")


def nodes_at(urls: Iterable[str]) -> list[Node]:
    nodes = [Node(url) for url in dict.fromkeys(url.rstrip("/") for url in urls)]
    if not all(
        re.fullmatch(r"https?://([^/\s]*@)?([\w.-]+|\[[\da-f:]+\])(:\d+)?(/[^@\s]*)?", node.url) for node in nodes
    ):
        raise UserError("A node's address must look like http://HOST:6800.")
    return nodes
