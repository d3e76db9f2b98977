from collections.abc import AsyncIterator

from gradcrawl.base.table import Layout, TableSpider
from gradcrawl.items import Batch
from gradcrawl.records.measures import pack_measures
from gradcrawl.sources.about import About

EDITION = 2025
SPENDING = ("herd_2021", "herd_2022", "herd_2023", "herd_avg")  # thousands; 0 also means not surveyed
MEASURES = """research2025 ic2025 ic2025size basic2021 setting2025 highest_degree_2025 medical landgrant hbcu hsi
size_avg bachelor_avg masters_avg rdoc_avg ppdoc_avg odoc_avg rdoc_2021 rdoc_2022 rdoc_2023 gpm gpm_max_cip2percent
gpm_appliedstudies gpm_art gpm_theological gpm_nursing gpm_business gpm_law gpm_as gpm_tes gpm_prof apm_business apm_as
apm_tes apm_prof saec_earnings saec_compearn earnings_ratio pell_2023 pell_ratio access_ratio OMAWDP8_ALL_POOLED_SUPP
NPT4_PUB NPT4_PRIV PCTFLOAN_DCS_POOLED_SUPP GRAD_DEBT_MDN_SUPP"""


class Carnegie(TableSpider):
    name = "carnegie"
    about = About(
        publisher="Carnegie Classification of Institutions of Higher Education (American Council on Education)",
        url="https://carnegieclassifications.acenet.edu/",
        terms="The publisher's. Used as model input and not republished.",
        adds="Research spending, doctorates awarded and the mix of graduate programmes.",
        checked_on="the real 2025 file",
        flaws="The 2025 edition only: the next is due in 2028, under other column names.",
    )
    site = "https://carnegieclassifications.acenet.edu/"
    layout = Layout(
        "school_statistics",
        dict.fromkeys(["unitid", *SPENDING, *MEASURES.split()], ()),
        required=("unitid", (*SPENDING, "research2025", "masters_avg")),
    )

    def live(self) -> AsyncIterator[Batch]:
        # One request, since robots.txt asks for ten minutes between two.
        return self.download(self.url(f"wp-content/uploads/2025/04/{EDITION}-Public-Data-File.xlsx"))

    def reshape(self, batch: Batch) -> None:
        for name in batch.columns.keys() & SPENDING:
            batch.convert(name, lambda cell: cell if cell.strip("0. ") else "")
        pack_measures(batch, "carnegie", EDITION, [*SPENDING, *MEASURES.split()], missing=(-1, -2))
