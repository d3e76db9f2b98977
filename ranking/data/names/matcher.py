"""What the school and field matchers share."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

Found = TypeVar("Found")


class Matcher(ABC, Generic[Found]):
    file: ClassVar[str]  # where a build keeps the index
    unmatched: Found

    def __init__(self, index: dict[str, Any]) -> None:
        self._index = index

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(json.loads((folder / cls.file).read_bytes()))

    def save(self, folder: Path) -> None:
        (folder / self.file).parent.mkdir(parents=True, exist_ok=True)
        (folder / self.file).write_text(json.dumps(self._index, separators=(",", ":")), encoding="utf-8")

    def match_all(self, texts: Iterable[object]) -> list[Found]:
        """The answer for each text, in order. A missing value is unmatched."""
        texts = list(texts)
        answers = {text: self.match(text) for text in set(texts) if isinstance(text, str)}
        return [answers[text] if isinstance(text, str) else self.unmatched for text in texts]

    @abstractmethod
    def match(self, text: str) -> Found: ...
