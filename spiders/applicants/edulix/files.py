"""Reads the published crawl and saved pages. A profile and its decisions are in different files."""

from collections.abc import Iterator
from itertools import chain, islice

from gradcrawl.errors import LayoutError, UserError
from gradcrawl.files.documents import Document
from gradcrawl.files.markup import parse_html
from gradcrawl.files.saved_pages import NoRecords, SavedFiles, page_bytes
from gradcrawl.items import Batch
from gradcrawl.tables.reader import TABLE_SUFFIXES
from spiders.applicants.edulix.pages import ProfilePage, read_profile, read_school, read_state, read_states
from spiders.applicants.edulix.published import read_decisions, read_profiles
from spiders.applicants.edulix.records import UID, Decision, Profile, applications

BATCH_DECISIONS = 5_000


class _Join:
    """All that the profiles and pages say, until the decisions can be joined to it."""

    def __init__(self) -> None:
        self.profiles: dict[str, Profile] = {}  # by uid
        self.profile_pages: list[tuple[str | None, ProfilePage]] = []
        self.uids: dict[str, str] = {}  # by nickname
        self.decisions: dict[str, Decision] = {}  # by id, since a school's page and a profile can both give one

    def add(self, document: Document) -> tuple[()]:
        if document.suffix in TABLE_SUFFIXES:
            self.profiles.update(read_profiles(document))
            return ()
        tree = parse_html(page_bytes(document))
        if profile := read_profile(tree):
            uid = UID.search(document.name)
            self.profile_pages.append((uid[1] if uid else None, profile))
        elif school := read_school(tree):
            self.uids |= school.uids
            self.decisions |= {decision.id: decision for decision in school.decisions}
        elif read_states(tree) or read_state(tree):
            raise NoRecords("list of states or schools")
        else:
            raise LayoutError("It is not an Edulix profile, nor a school's page.")
        return ()

    def match_profile_pages(self) -> None:
        for named_uid, page in self.profile_pages:
            if uid := self.uids.get(page.nickname) or named_uid or (page.nickname and f"@{page.nickname}"):
                self.profiles[uid] = page.profile
                for decision in (Decision(uid, *result) for result in page.results.items()):
                    self.decisions.setdefault(decision.id, decision)


def read_files(documents: list[Document]) -> Iterator[Batch]:
    lists = [document for document in documents if document.suffix == ".json"]
    files, join = SavedFiles("applications", personal=True), _Join()
    yield from files.read([document for document in documents if document.suffix != ".json"], join.add)
    join.match_profile_pages()
    if lists and not join.profiles:
        raise UserError("The decisions need their profiles: give the folder that also holds allUsers.csv.")
    if join.profiles and not lists and not join.decisions:
        raise UserError(
            "The source holds profiles and no decision. Decisions are on the schools' pages, or in the published "
            "crawl's individualCollegeJSON folder: give a folder that holds both."
        )
    decisions = chain(files.read(lists, read_decisions), join.decisions.values())
    while chunk := list(islice(decisions, BATCH_DECISIONS)):
        yield applications(chunk, join.profiles)
    yield from files.losses()
