"""Whatever is done to a page, its reader gives records or a message, and neither names a person."""

import json
import random
import re
from contextlib import suppress

import pytest

from gradcrawl.errors import UserError
from spiders.applicants.edulix.spider import Edulix
from spiders.applicants.gradcafe.spider import GradCafe
from spiders.profiles.linkedin.spider import LinkedIn
from spiders.profiles.orcid.spider import Orcid
from spiders.salaries.glassdoor.spider import Glassdoor
from spiders.schools.payscale import PayScale
from spiders.schools.usnews.spider import UsNews
from tests.spiders.saved import read_texts
from tests.support import CANARY, FIXTURES

ROUNDS = 150
SPIDERS = [GradCafe, Edulix, LinkedIn, Orcid, Glassdoor, UsNews, PayScale]
ODD_VALUES = [None, True, 0, -1, 1e308, 10**30, "", "²", "\0", "\ud800", "9999", [], [None], [[]], {}, {"__ref": "x"}]
ODD_TEXT = [
    b"",
    b"<",
    b"</td>",
    b"<tr>",
    b"<table>",
    b"&",
    b'"',
    b"\0",
    b"\xff",
    b"\xc2\xb2",
    b"9" * 5_000,
    b",",
    b"\n",
]
TOKEN = re.compile(rb"<[^<>]*>|\w+|\W")
EMBEDDED_JSON = re.compile(rb'(?s)(?:^|(?<=json">))[\[{].*?(?=</script>|\Z)')


def damage_text(content, chance):
    tokens = TOKEN.findall(content)
    for _ in range(chance.randint(1, 3)):
        place = chance.randrange(len(tokens))
        tokens[place : place + chance.choice([0, 1, 1, 5])] = [chance.choice([*ODD_TEXT, chance.choice(tokens)])]
    return b"".join(tokens)


def damage_value(value, chance):
    if chance.random() < 0.04:
        return chance.choice(ODD_VALUES)
    if isinstance(value, dict):
        return {key: damage_value(each, chance) for key, each in value.items()}
    return [damage_value(each, chance) for each in value] if isinstance(value, list) else value


def damage(content, chance):
    if chance.random() < 0.6 and (found := EMBEDDED_JSON.search(content)):
        with suppress(json.JSONDecodeError):
            return content.replace(found[0], json.dumps(damage_value(json.loads(found[0]), chance)).encode())
    return damage_text(content, chance)


@pytest.mark.parametrize("spider", SPIDERS)
def test_damage_gives_records_or_a_message(spider):
    folder, chance = FIXTURES / spider.name, random.Random(1)
    files = {str(path.relative_to(folder)): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}
    outcomes = set()
    for _ in range(ROUNDS):
        name = chance.choice(list(files))
        try:
            outcomes.add(bool(read_texts(spider, files | {name: damage(files[name], chance)})))
        except UserError as error:
            outcomes.add("refused")
            assert not CANARY.search(str(error).encode(errors="replace"))
    assert {True, "refused"} <= outcomes


@pytest.mark.parametrize("spider", SPIDERS)
@pytest.mark.parametrize(
    ("name", "content"),
    [("a.html", "<b id=1>" * 20_000), ("a.html", "<p></p>" * 60_000), ("a.json", "[" * 200_000), ("a.json", "")],
    ids=["nested", "long", "nested json", "empty"],
)
def test_what_is_past_a_limit_is_refused(spider, name, content):
    with pytest.raises(UserError):
        read_texts(spider, {name: content})
