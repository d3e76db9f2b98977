"""Constant dollars, by the yearly mean of the US Bureau of Labor Statistics' CPI-U (1982-84 = 100)."""

CPI = {
    2000: 172.2, 2001: 177.1, 2002: 179.9, 2003: 184.0, 2004: 188.9, 2005: 195.3, 2006: 201.6,
    2007: 207.3, 2008: 215.3, 2009: 214.5, 2010: 218.1, 2011: 224.9, 2012: 229.6, 2013: 233.0,
    2014: 236.7, 2015: 237.0, 2016: 240.0, 2017: 245.1, 2018: 251.1, 2019: 255.7, 2020: 258.8,
    2021: 271.0, 2022: 292.7, 2023: 304.7, 2024: 313.7, 2025: 321.9,
}  # fmt: skip
DOLLAR_YEAR = max(CPI)


def inflation_since(year: float | None) -> float:
    """What one dollar of `year` is worth in DOLLAR_YEAR. A later or unknown year counts as DOLLAR_YEAR."""
    if year is None or year != year:
        return 1.0
    return CPI[DOLLAR_YEAR] / CPI[min(max(int(year), min(CPI)), DOLLAR_YEAR)]
