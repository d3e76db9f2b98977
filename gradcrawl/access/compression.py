"""Unpacks answers. An error counts by its status, even where a gateway has replaced its body and kept the label."""

from scrapy import Request
from scrapy.downloadermiddlewares.httpcompression import HttpCompressionMiddleware
from scrapy.exceptions import DecompressionError
from scrapy.http import Response


class Decompression(HttpCompressionMiddleware):
    async def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        try:
            return await super().process_response(request, response)
        except DecompressionError:
            if response.status < 300:
                raise
            return response
