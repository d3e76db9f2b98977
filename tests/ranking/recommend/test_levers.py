import pytest

from ranking.api import Profile
from ranking.wording import Lever


def test_a_lever_is_worth_what_the_better_score_gives(api):
    def programme(quant):
        return api.school(990001, Profile(field="CS", gre_quant=quant, gre_verbal=170, toefl=250)).programme

    now = programme(167)
    gains = {lever.values["change"]: lever.values["gain"] for lever in now.levers}
    assert not {change.code for change in gains} & {Lever.GRE_VERBAL, Lever.GPA, Lever.TOEFL}
    assert gains["3 more GRE quantitative points"] == pytest.approx(
        programme(170).school.chance - now.school.chance, abs=1e-4
    )
    assert list(gains.values()) == sorted(gains.values(), reverse=True)
