"""Follows the home's newest build, so that a new one needs no restart."""

from fastapi import Request

from gradcrawl.home import Home
from ranking.api import GradRanking
from ranking.artifacts.folder import POINTER


class CurrentBuild:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._pointers = [home.builds / POINTER, home.sample.builds / POINTER]
        self._seen: object = None
        self._ranking: GradRanking

    def ranking(self) -> GradRanking:
        """Raises `NoBuildError`."""
        if (stamp := self._stamp()) != self._seen:
            self._ranking = GradRanking.open(self._home)
            self._seen = stamp
        return self._ranking

    def store_home(self) -> Home:
        """Where visitors' answers go: those about fictional schools stay with the sample."""
        build = self.ranking().build
        return Home(build.path.parent.parent) if build.sample else self._home

    def _stamp(self) -> tuple[int, ...]:
        for pointer in self._pointers:
            try:
                status = pointer.stat()
            except FileNotFoundError:
                continue
            return status.st_ino, status.st_mtime_ns
        return ()


def current(request: Request) -> CurrentBuild:
    return request.app.state.current


def ranking_for(request: Request) -> GradRanking:
    return current(request).ranking()
