from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from ranking.reports.charts import Axis, Bar, Dot, bars, histogram, lines, scatter

SCRIPT = '"><script>alert(1)</script>'
SHARE = Axis("Chance", "{:.0%}", 0, 1)
NAN = float("nan")


def test_ticks_are_round_and_cover_the_data():
    scale = Axis().fit([13, 87])
    assert (scale.ticks, scale.across(50), scale.down(20)) == ([0, 20, 40, 60, 80, 100], 50, 80)


@given(st.lists(st.integers(-(10**9), 10**9).map(lambda n: n / 1000), max_size=8))
def test_any_values_fit_on_few_ticks(values):
    scale = Axis().fit(values)
    assert 2 <= len(scale.ticks) <= 8
    assert all(scale.low - 1e-6 <= value <= scale.high + 1e-6 for value in values)


def test_a_curve_skips_unknown_points_and_has_its_diagonal():
    curve = {"default": [(0.1, 0.2), (0.5, NAN), (0.9, 0.7)]}
    page = LexborHTMLParser(lines(curve, title="Calibration", x=SHARE, y=SHARE, diagonal=True))
    assert [(c.attrs["cx"], c.attrs["cy"]) for c in page.css("circle")] == [("10.0%", "80.0%"), ("90.0%", "30.0%")]
    assert page.css_first(".diagonal").attrs["y2"] == "0.0%"


def test_bars_start_at_zero_on_either_side():
    page = LexborHTMLParser(bars([Bar("Up", 2, 1, 3), Bar("Down", -1)], title="Moves"))
    assert [(r.attrs["x"], r.attrs["width"]) for r in page.css("rect")] == [("25.0%", "50.0%"), ("0.0%", "25.0%")]
    assert page.css_first(".bar-value").text() == "2 1 to 3"


def test_a_histogram_draws_its_highlighted_part_inside_the_bin():
    page = LexborHTMLParser(histogram([0, 5, 10], [10, 4], highlighted=[0, 1], title="Pay", x=Axis(), y=Axis()))
    assert [r.attrs["height"] for r in page.css("rect")] == ["100.0%", "40.0%", "10.0%"]


def test_marks_of_crowded_points_do_not_overlap():
    points = [Dot(0.5, 0, "School", mark=str(number)) for number in range(3)]
    page = LexborHTMLParser(scatter(points, title="Crowd", x=SHARE, y=SHARE))
    assert [float(mark.attrs["y"][:-1]) for mark in page.css(".marked text")] == [84, 92, 100]


def test_labels_stay_text():
    axis = Axis(SCRIPT)
    for chart in (
        lines({SCRIPT: [(0, 0)], "other": []}, title=SCRIPT, x=axis, y=axis),
        bars([Bar(SCRIPT, 1, note=SCRIPT)], title=SCRIPT),
        histogram([0, 1], [1], title=SCRIPT, x=axis, y=axis, names=(SCRIPT, SCRIPT)),
        scatter([Dot(0, 0, SCRIPT), Dot(1, 1, SCRIPT, SCRIPT, SCRIPT)], title=SCRIPT, x=axis, y=axis),
    ):
        page = LexborHTMLParser(chart)
        assert not page.css("script")
        assert SCRIPT in page.text()
