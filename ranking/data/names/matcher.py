"""What the school and field matchers share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

Found = TypeVar("Found")


class Matcher(ABC, Generic[Found]):
    unmatched: Found

    def __init__(self, index: dict[str, Any]) -> None:
        self.index = index

    def match_all(self, texts: Iterable[object]) -> list[Found]:
        """The answer for each text, in order. A missing value is unmatched."""
        texts = list(texts)
        answers = {text: self.match(text) for text in set(texts) if isinstance(text, str)}
        return [answers[text] if isinstance(text, str) else self.unmatched for text in texts]

    @abstractmethod
    def match(self, text: str) -> Found: ...
