"""Keeps requests for this machine away from the proxy that HTTP_PROXY names."""

from scrapy import Request
from scrapy.downloadermiddlewares.httpproxy import HttpProxyMiddleware

from gradcrawl.hosts import is_loopback


class Proxy(HttpProxyMiddleware):
    def process_request(self, request: Request) -> None:  # type: ignore[override]
        if not is_loopback(request.url):
            super().process_request(request)
