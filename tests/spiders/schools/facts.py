def facts(result, school, year):
    """A school's facts for one year, by name."""
    records = result.where(school=school, year=year)
    values = {each["name"]: each["value"] for each in records}
    assert len(values) == len(records)
    return values
