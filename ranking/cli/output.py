"""How commands write: results to standard output, messages to standard error, and users' text as text."""

import json
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rich.console import Console

PIPED_WIDTH = 120


def format_option(*formats: str) -> Callable[[Any], Any]:
    """`--format`, passed to the command as `output_format`."""
    choice = click.Choice(["table", "json", *formats], case_sensitive=False)
    return click.option("--format", "output_format", type=choice, default="table", help="How to print the result.")


def write_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2, allow_nan=False, default=str))


def plain(value: object) -> str:
    """Text with no control character, which a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in str(value))


def say(message: str) -> None:
    click.echo(message, err=True)


def console() -> "Console":
    """A Rich console that reads no markup in what it prints."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else PIPED_WIDTH)
