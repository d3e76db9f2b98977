import pytest

from gradcrawl.exports.spreadsheet import as_text


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-1+1", "@SUM(A1)", " =1", "\t=1"])
def test_a_formula_becomes_text(formula):
    assert as_text(formula) == f"'{formula}"


@pytest.mark.parametrize("value", ["-1", "+3.5", "-", "-1e-3", "Larkhollow", "", -4, None])
def test_other_values_are_untouched(value):
    assert as_text(value) == value
