"""The published copies that law, medicine and stipends come from."""

from urllib.parse import unquote

from gradcrawl.sources.catalogue import copies_of
from tests.support import FIXTURES

FIXTURE_NAMES = {
    "First_Year_Class_2025(2).xlsx": "First_Year_Class_2025.xlsx",
    "aamc-tuition-2013-2026.xlsx": "tuition.xlsx",
}
STIPENDS = "https://www.phdstipends.com/csv"


def serve(site):
    for spider in ("aamc", "aba", "lsd", "stipends"):
        for address in (address for copy in copies_of(spider) for address in copy.addresses):
            name = unquote(address.rpartition("/")[2])
            site[address] = FIXTURES / spider / FIXTURE_NAMES.get(name, name)
    site[STIPENDS] = FIXTURES / "stipends/phdstipends.csv"
