import pytest

from ranking.domain import scales
from ranking.domain.applicant import Applicant


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ((158, 166), (158, 166)),
        ((600, 800), (160, 166)),
        ((160, 325), (160, 165)),
        ((325, 165), (160, 165)),
        ((None, 324), (160, 164)),
        ((324, 324), (160, 164)),
        ((None, 340), (168, 170)),
        ((300, 700), (138, 155)),
        ((185, 705), (None, None)),
    ],
)
def test_gre_on_either_scale_or_as_a_total(typed, read):
    assert scales.gre(*typed) == read


def test_every_english_test_meets_at_100():
    assert [scales.toefl(score) for score in (100, 250, 600, 5)] == [100] * 4
    assert 94 <= scales.ielts_as_toefl(7) <= 101
    assert scales.toefl(305) is None


def test_a_small_toefl_is_ielts_before_there_were_bands():
    assert scales.toefl(6, 2013) == scales.ielts_as_toefl(6) < scales.toefl(6, 2026)
    assert scales.toefl(7.5) == scales.ielts_as_toefl(7.5)


def test_gmat_focus_645_is_the_old_700():
    assert scales.gmat_as_gre(645) == scales.gmat_as_gre(700) == pytest.approx(163.6, abs=0.1)


@pytest.mark.parametrize(
    ("grade", "scale", "expected"), [(4.2, 5, 3.49), (8.89, 10, 3.81), (72, 100, 3.42), (3.6, None, 3.6)]
)
def test_a_grade_is_judged_on_its_own_scale(grade, scale, expected):
    assert scales.gpa(grade, scale) == (pytest.approx(expected, abs=0.01), scale or 4)


def test_a_grade_that_does_not_fit_its_scale():
    assert scales.gpa(8.5, 100) == scales.gpa(8.5, 10)
    assert scales.gpa(8.5, None) == scales.gpa(72, 10) == (None, None)
    assert scales.gpa(4.2, None) == (4, 4)


def test_no_score_is_invented_for_display():
    assert Applicant(field="x", gmat=700, ielts=7, gre_quant=800).common_scores() == {"gre_quant": 166}
