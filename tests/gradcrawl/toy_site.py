"""Runs the toy spiders, and serves them a listing."""

from tests.crawling import Crawling

LIST = "https://toy.example/list/"
ROBOTS = "https://toy.example/robots.txt"


def start_toy(*arguments, spider="toy"):
    return Crawling(spider, "-s", "SPIDER_MODULES=tests.gradcrawl.toy_spiders", *arguments)


def toy(*arguments, spider="toy"):
    return start_toy(*arguments, spider=spider).wait()


class Listing:
    """Reports, newest first, a few to a page. `broken` maps a page's number to what is sent in its place."""

    def __init__(self, reports, per_page=2):
        self.reports, self.per_page = reports, per_page
        self.gpa = "3.5"
        self.broken = {}

    def __call__(self, visit):
        page = int(visit.query["page"])
        return self.broken.get(page) or self.page(page)

    def page(self, page):
        ids = range(self.reports, 0, -1)[(page - 1) * self.per_page : page * self.per_page]
        rows = "".join(f"<p id={number}>School {number}|Accepted|{self.gpa}</p>" for number in ids)
        return rows + (f"<a class=next href='?page={page + 1}'>Next</a>" if ids and ids[-1] > 1 else "")


def table(rows, gpa="3.5"):
    return "school,decision,gpa\n" + "".join(f"School {number},Accepted,{gpa}\n" for number in range(rows))
