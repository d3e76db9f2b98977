import pytest

from ranking.domain.applicant import Applicant, ApplicantError


@pytest.mark.parametrize(
    ("values", "name", "words"),
    [
        ({"gre_quant": 900}, "gre_quant", "from 130 to 170"),
        ({"gre_verbal": 175}, "gre_verbal", "from 130 to 170"),
        ({"gre_quant": 325}, "gre_quant", "looks like a total"),
        ({"gpa": -1}, "gpa", "from 1 to 4"),
        ({"gpa": 8.5}, "gpa", "needs its scale"),
        ({"gpa": 11, "gpa_scale": 10}, "gpa", "from 1 to 10"),
        ({"gpa": 8.5, "gpa_scale": 100}, "gpa", "unlikely to be out of 100"),
        ({"gpa": 8.5, "gpa_scale": 0}, "gpa_scale", "from 4 to 100"),
        ({"gpa": "nan"}, "gpa", "must be a number"),
        ({"toefl": 800}, "toefl", "from 1 to 120"),
        ({"toefl": 7.5}, "toefl", "looks like an IELTS band"),
        ({"ielts": 100}, "ielts", "from 1 to 9"),
        ({"gmat": "high"}, "gmat", "whole number"),
        ({"degree": "diploma"}, "degree", "must be masters, phd"),
        ({"field": " "}, "field", "is required"),
    ],
)
def test_a_bad_value_gets_one_message_under_its_name(values, name, words):
    with pytest.raises(ApplicantError) as refusal:
        Applicant.parse({"field": "physics"} | values)
    assert list(refusal.value.problems) == [name]
    assert words in str(refusal.value)


def test_options_take_the_spellings_that_files_do():
    applicant = Applicant.parse({"field": "CS", "degree": "M.S.", "residency": "American", "season": "Autumn"})
    assert (applicant.degree, applicant.residency, applicant.season) == ("masters", "domestic", "fall")


def test_typed_values_are_read_and_empty_ones_left_out():
    applicant = Applicant.parse({"field": " CS ", "degree": "Ph.D.", "gpa": "3.6", "gre_quant": "780", "toefl": ""})
    assert applicant == Applicant(field="CS", degree="phd", gpa=3.6, gre_quant=780)
