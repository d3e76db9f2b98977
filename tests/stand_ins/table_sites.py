"""Stand-ins for the sites that publish tables, serving the made-up files."""

import csv
from datetime import date
from itertools import chain

from gradcrawl.sources.catalogue import copies_of
from spiders.schools.nsf import TABLE
from tests.support import FIXTURES
from tests.tables import workbook, zipped

IPEDS = "https://nces.ed.gov/ipeds"
LABOR = "https://www.dol.gov"
LAST_YEAR = date.today().year - 1


def serve_ipeds(site):
    def serve(folder, stem, fixture):
        content = (FIXTURES / "ipeds" / fixture).read_bytes()
        site[f"{IPEDS}/{folder}/{stem}.zip"] = zipped({f"{stem.lower()}.csv": content})

    serve("complete-data-files", f"HD{LAST_YEAR}", "hd2024.csv")
    serve("complete-data-files", f"C{LAST_YEAR - 1}_A", "c2024_a.csv")
    serve("complete-data-files", f"COST1_{LAST_YEAR}", "cost1_2024.csv")
    serve("datacenter/data", f"IC{LAST_YEAR - 2}", "ic2023.csv")
    site[f"{IPEDS}/cipcode/Files/CIPCode2020.csv"] = FIXTURES / "ipeds/CIPCode2020.csv"


def serve_scorecard(site, host="ed-public-download.scorecard.network", released="06102026"):
    links = []
    for file in sorted((FIXTURES / "scorecard").iterdir()):
        links.append(f"https://{host}/downloads/{file.stem}_{released}.zip")
        site[links[-1]] = zipped({f"data/{file.name}": file.read_bytes(), f"__MACOSX/data/._{file.name}": "\0"})
    site["https://collegescorecard.ed.gov/data/"] = _page(links)


def serve_labor(site):
    folder = "/sites/dolgov/files/ETA/oflc/pdfs"
    files = {
        "LCA_Dislclosure_Data_FY2026_Q1.xlsx": "lca/fy2024.csv",
        "PERM_Disclosure_Data_FY2024_Q4.xlsx": "perm/fy2022.csv",
    }
    others = ["LCA_Disclosure_Data_FY2025_Q4", "LCA_Worksites_FY2026_Q1", "PERM_Disclosure_Data_FY2025_Q4"]
    others += ["PERM_Disclosure_Data_New_Form_FY2024_Q4", "PERM_Disclosure_Data_FY17", "PERM_FY2019"]
    links = [f"{folder}/{name}" for name in [*files, *(f"{stem}.xlsx" for stem in others)]]
    site[f"{LABOR}/agencies/eta/foreign-labor/performance"] = _page(links)
    for name, fixture in files.items():
        site[f"{LABOR}{folder}/{name}"] = workbook(
            {"Sheet1": csv.reader((FIXTURES / fixture).read_text().splitlines())}
        )


def serve_workbooks(site):
    name = "2025-Public-Data-File.xlsx"
    site[f"https://carnegieclassifications.acenet.edu/wp-content/uploads/2025/04/{name}"] = FIXTURES / "carnegie" / name
    site[f"https://ncses.nsf.gov/{TABLE}"] = FIXTURES / "nsf/nsf26304-tab015.xlsx"


def serve_published(site):
    """The files that have a fixture. The others answer 404."""
    for spider in ("applicant_table", "placement_table"):
        sets = [urls for copy in copies_of(spider) for urls in copy.downloads]
        for url in chain(*sets):
            if (file := FIXTURES / spider / "published" / url.rpartition("/")[2]).exists():
                site[url] = file


def serve_all(site):
    for serve in (serve_ipeds, serve_scorecard, serve_labor, serve_workbooks, serve_published):
        serve(site)


def _page(links):
    return "<html><body>" + "".join(f'<a href="{link}">Download</a>' for link in links) + "</body></html>"
