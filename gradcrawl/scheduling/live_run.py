"""A run over every live source, in passes: the most valuable files first, so that a rate limit costs the least."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace

from gradcrawl.errors import Cause, not_asked
from gradcrawl.home import Home
from gradcrawl.hosts import host_of
from gradcrawl.scheduling.processes import Pass, run_passes
from gradcrawl.sources.about import About, Reads
from gradcrawl.sources.catalogue import Copy, copies_of
from gradcrawl.store.database import open_store
from gradcrawl.store.shortfalls import SITE, Shortfall, checkpoints_of, files_lacking, note, shortfalls_of
from gradcrawl.store.writer import CrawlWriter

SITES_AT_ONCE = 4
WALK_SECONDS = 120  # the next crawl goes on from there


@dataclass(frozen=True)
class LivePass(Pass):
    priority: int = 1
    copies: tuple[Copy, ...] = ()  # if it reads these and nothing else
    walks: bool = False


def plan(sources: Mapping[str, About]) -> list[LivePass]:
    """Within a priority copies come first, since they all wait for one host while the sites do not."""
    passes = [each for name, about in sources.items() if about.live for each in _passes(name, about)]
    return sorted(passes, key=lambda each: (each.priority, not each.copies, each.walks))


def _passes(spider: str, about: About) -> Iterator[LivePass]:
    copies = copies_of(spider)
    if about.reads == Reads.SITE:
        yield LivePass(spider, (), about.hosts, min((copy.priority for copy in copies), default=1))
        return
    for priority in {copy.priority for copy in copies}:
        chosen = tuple(copy for copy in copies if copy.priority == priority)
        hosts = {host_of(copy.folder) for copy in chosen}
        yield LivePass(spider, ("-a", f"priority={priority}"), hosts, priority, chosen)
    if about.reads == Reads.BOTH:
        arguments = "-a", "with_copies=no", "-s", f"CLOSESPIDER_TIMEOUT={WALK_SECONDS}"
        yield LivePass(spider, arguments, {host_of(about.url)}, walks=True)


class LiveRun:
    def __init__(self, home: Home, sources: Mapping[str, About]) -> None:
        self.home, self.sources = home, sources
        self.engine = open_store(home, create=True)  # so that even the first crawl leaves its outcome there
        self.closed_hosts: dict[str, Cause] = {}  # asked nothing more in this run

    def run(self) -> set[str]:
        """Returns the spiders of which a pass failed."""
        try:
            return run_passes(self.home, plan(self.sources), SITES_AT_ONCE, self._prepare, self._learn_from)
        finally:
            self.engine.dispose()

    def _prepare(self, planned: LivePass) -> LivePass | None:
        """The pass as it should start now, if it has anything to do."""
        if planned.copies:
            with self.engine.connect() as connection:
                checkpoints = checkpoints_of(connection, planned.spider).get
            if not (unread := [copy for copy in planned.copies if files_lacking(copy, checkpoints)]):
                return None
            if planned.hosts <= self.closed_hosts.keys():
                self._put_off(planned.spider, unread)
                return None
        return replace(planned, arguments=(*planned.arguments, "-s", f"CLOSED_HOSTS={json.dumps(self.closed_hosts)}"))

    def _put_off(self, spider: str, copies: list[Copy]) -> None:
        with closing(CrawlWriter(self.home, spider, "", all_or_nothing=False)) as writer:
            for copy in copies:
                error = not_asked(host := host_of(copy.folder), self.closed_hosts[host])
                note(writer, Shortfall.of(copy.title, error, host))
            writer.abandon(str(error))

    def _learn_from(self, ended: LivePass) -> None:
        """Only its own parts count: the others may tell of an earlier run."""
        own = {SITE} if ended.walks else {copy.title for copy in ended.copies}
        with self.engine.connect() as connection:
            for each in shortfalls_of(connection, ended.spider):
                if each.cause.closes_host and (not own or each.part in own):
                    self.closed_hosts[each.host] = each.cause
