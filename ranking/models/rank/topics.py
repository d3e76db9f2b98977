"""The parts of a score, in an applicant's words."""

from ranking.artifacts.rankings import Topic

# What the prediction rests on. Each feature of a school or programme names one of these.
PREDICTED = {
    "research": Topic(
        "Research", "The university does a great deal of research", "The university does little research"
    ),
    "department": Topic(
        "Research in the field",
        "Much research and doctoral training in this area",
        "Little research or doctoral training in this area",
    ),
    "faculty": Topic("Faculty", "Faculty are well paid, senior or numerous", "Faculty are fewer or paid less"),
    "resources": Topic("Resources", "Well funded for teaching and libraries", "Less money for teaching and libraries"),
    "students": Topic(
        "Student body",
        "Its mix of graduate students goes with good outcomes",
        "Its mix of graduate students goes with weaker outcomes",
    ),
    "college": Topic(
        "Undergraduate college",
        "Its undergraduate college is selective, and most of its students finish",
        "Its undergraduate college is less selective, or fewer of its students finish",
    ),
    "college_pay": Topic(
        "Bachelor's graduates' pay",
        "Employers pay its bachelor's graduates well",
        "Employers pay its bachelor's graduates less",
    ),
    "program": Topic(
        "Programme size",
        "Programmes of this size and range tend to do well",
        "Programmes of this size and range tend to do less well",
    ),
    "kind": Topic(
        "Kind of school", "Schools of this kind tend to do well", "Schools of this kind tend to do less well"
    ),
    "demand": Topic("Demand", "Many applicants choose to apply here", "Few applicants report applying here"),
    "selectivity": Topic(
        "Strength of applicants", "It draws strong applicants and is hard to enter", "It is easier to enter than most"
    ),
    "hiring": Topic(
        "Employers' demand",
        "Leading universities and firms hire this school's graduates",
        "Few of this school's graduates are known at leading universities and firms",
    ),
    "surroundings": Topic(
        "State and system", "Schools in its state or system do well", "Schools in its state or system do less well"
    ),
}

# What is known of outcomes.
OBSERVED = {
    "earnings": Topic(
        "Graduates' earnings",
        "Graduates earn more than is typical of the field, allowing for region and speciality",
        "Graduates earn less than is typical of the field, allowing for region and speciality",
    ),
    "placements": Topic(
        "Where graduates go",
        "Many graduates in this field are hired by leading employers",
        "Few graduates in this field are known at leading employers",
    ),
    "related": Topic(
        "Its other programmes",
        "Graduates of the school's other programmes do better than expected",
        "Graduates of the school's other programmes do less well than expected",
    ),
    "standing": Topic(
        "Academic standing",
        "It ranks high on the academic track",
        "It ranks lower on the academic track",
    ),
}

TOPICS = PREDICTED | OBSERVED
