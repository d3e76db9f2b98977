"""What an answer says besides its figures."""

from enum import Enum
from typing import Any

from pydantic_core import core_schema


class Note(str):
    """A code with values, which is all that code may look at. As text it is its sentence in `ranking.wording`."""

    code: Enum
    values: dict[str, Any]

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.str_schema()
