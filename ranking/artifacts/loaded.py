"""The parts of one build, each loaded when it is first needed."""

from functools import cached_property

from ranking.artifacts.catalog import Catalog
from ranking.artifacts.destinations import Destinations
from ranking.artifacts.folder import SAMPLE_NOTICE, Build
from ranking.artifacts.rankings import Rankings
from ranking.artifacts.reports import Reports
from ranking.data.names.fields import FieldMatcher
from ranking.data.names.schools import SchoolMatcher
from ranking.models.admit.chances import Chances


class LoadedBuild:
    def __init__(self, build: Build) -> None:
        self._folder = build.path
        self.sample = build.sample
        self.notice = SAMPLE_NOTICE if build.sample else None
        self.catalog = Catalog(build.path)
        self.fields = FieldMatcher.load(build.path)
        self.rankings = Rankings.load(build.path)
        self.chances = Chances.load(build.path)
        self.reports = Reports.load(build.path)

    @cached_property
    def schools(self) -> SchoolMatcher:
        return SchoolMatcher.load(self._folder)

    @cached_property
    def destinations(self) -> Destinations:
        return Destinations.load(self._folder)
