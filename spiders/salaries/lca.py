from gradcrawl.base.labor import DISCLOSURES_PAGE, LaborSpider
from gradcrawl.base.table import Layout
from gradcrawl.items import Batch
from gradcrawl.records.dates import year_of_day
from gradcrawl.sources.about import About
from gradcrawl.tables.aliases import header_aliases


class Lca(LaborSpider):
    """Wages offered in H-1B filings. A file is known by its header, since names and columns change by year."""

    name = "lca"
    about = About(
        publisher="US Department of Labor, LCA disclosure data",
        url=DISCLOSURES_PAGE,
        terms="US government work. The site refuses scripts, so its newer files are downloaded by hand. "
        "The published samples' repositories state no licence.",
        adds="Base pay by employer and job title.",
        checked_on="real files of fiscal 2014 to 2025; the listing page is made up",
        flaws="Wages offered to foreign workers, not hires; no bonus or stock.",
    )
    wanted = "LCA Programs (H-1B, H-1B1, E-3) disclosure file, such as LCA_Disclosure_Data_FY2025_Q4.xlsx"
    link = r"LCA_Di\w+_Data_FY"  # one release is spelt Dislclosure
    layout = Layout(
        "salaries",
        header_aliases(
            id="CASE_NUMBER, LCA_CASE_NUMBER",
            status="CASE_STATUS",
            as_of="DECISION_DATE",
            begins="BEGIN_DATE, EMPLOYMENT_START_DATE, LCA_CASE_EMPLOYMENT_START_DATE, PERIOD_OF_EMPLOYMENT_START_DATE",
            employer="EMPLOYER_NAME, LCA_CASE_EMPLOYER_NAME",
            title="JOB_TITLE, LCA_CASE_JOB_TITLE",
            wage="WAGE_RATE_OF_PAY_FROM, WAGE_RATE_OF_PAY_FROM_1, WAGE_RATE_OF_PAY, LCA_CASE_WAGE_RATE_FROM",
            period="WAGE_UNIT_OF_PAY, WAGE_UNIT_OF_PAY_1, LCA_CASE_WAGE_RATE_UNIT",
            full_time="FULL_TIME_POSITION, FULL_TIME_POS",
            occupation="SOC_CODE, LCA_CASE_SOC_CODE",
            industry="NAICS_CODE, NAIC_CODE, LCA_CASE_NAICS_CODE",
            state="WORKSITE_STATE, WORKSITE_STATE_1, LCA_CASE_WORKLOC1_STATE, WORK_LOCATION_STATE1",
        ),
        required=("employer", "title", "wage"),
        dates=("as_of",),
        usual_dates="month-first",
        amounts=("wage",),
    )

    def reshape(self, batch: Batch) -> None:
        super().reshape(batch)
        days = zip(batch.column("as_of"), batch.column("begins"), strict=True)
        batch.columns["year"] = [year_of_day(decided or begins) for decided, begins in days]
        batch.keep(batch.column("annual_salary"), reason="impossible or missing wage")
