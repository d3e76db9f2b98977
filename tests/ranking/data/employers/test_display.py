import pytest

from ranking.data.employers.display import display_name


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("ST. YEW CHILDREN'S IT SERVICES, LLC", "St. Yew Children's IT Services"),
        ("THE BANK OF QUILLHAVEN", "The Bank of Quillhaven"),
        ("HXW DATA, INC.", "HXW Data"),
        ("HEXA INC", "HEXA"),
        ("eHexwell Zinc", "eHexwell Zinc"),
    ],
)
def test_a_filed_name_is_shown_as_people_write_it(spelling, name):
    assert display_name(spelling) == name
