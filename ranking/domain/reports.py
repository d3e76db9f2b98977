"""What holds for applicants' reports wherever they are read."""

SURVEY = "survey"  # the source of the site's own, which anyone can send
RECENT_YEARS = 5
FEWEST_PEOPLE = 5  # behind any figure that is shown, so that none describes one person
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")  # a calendar's columns
