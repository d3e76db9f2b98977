"""Every site that a spider fetches from."""

from tests.stand_ins import copies, edulix, glassdoor, gradcafe, linkedin, payscale, professions, table_sites, usnews


def serve(site):
    table_sites.serve_all(site)
    copies.serve_copies(site)
    for stand_in in (edulix, glassdoor, gradcafe, linkedin, payscale, professions, usnews):
        stand_in.serve(site)
