"""What the URL in `-a source=` can stand for: a copy of the site, or a folder of files."""

from collections.abc import Collection, Sequence
from urllib.parse import unquote, urlsplit

from gradcrawl.base.fetching import FetchingSpider
from gradcrawl.errors import NotFound, UserError
from gradcrawl.files.documents import is_wanted

LISTING_TITLES = ("Index of ", "Directory listing for ")  # Apache and nginx; Python's http.server
MOST_LISTED = 500  # the files are all open at once


def base_urls(source: str, site_paths: Sequence[str]) -> list[str]:
    """Where a copy of the site may be, the likeliest first. A bare host replaces only the site's host."""
    given = urlsplit(source)
    prefix = given.path.rstrip("/")
    if prefix and (given.query or any(path.rstrip("/") in prefix for path in site_paths)):
        return [source]
    below = [given._replace(path=prefix + path).geturl() for path in site_paths]
    return list(dict.fromkeys([source, *below] if prefix else [*below, given._replace(path="/").geturl()]))


async def listed_files(spider: FetchingSpider, url: str, suffixes: Collection[str]) -> dict[str, str]:
    """The address of each wanted file in a web server's listing of a folder, by its path below the folder."""
    files: dict[str, str] = {}
    folders, top = [url], ""
    for folder in folders:
        page = await spider.fetch(folder, personal=spider.personal_files)
        if not page.css("title::text").get("").startswith(LISTING_TITLES):
            break
        top = top or page.urljoin(".")
        for link in dict.fromkeys(map(page.urljoin, page.css("a::attr(href)").getall())):
            name = unquote(link.removeprefix(top))
            if not link.startswith(top) or link in (top, *folders) or urlsplit(link).query:
                continue
            if link.endswith("/"):
                folders.append(link)
            elif is_wanted(name, suffixes):
                files[name] = link
        if len(files) + len(folders) > MOST_LISTED:
            raise UserError(f"The folder lists more than the limit of {MOST_LISTED} files. Serve them as one zip.")
    if not files:
        raise NotFound(f"The address lists no {', '.join(sorted(suffixes))} file.")
    return dict(sorted(files.items()))
