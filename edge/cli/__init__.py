"""The `mtrouter` command. Each command imports its dependencies lazily, to keep start-up time low."""

import logging
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from ...router.errors import RouterError
from . import learning, maintenance, records, routing
from .terminal_output import EscapingFormatter, escape_control_characters

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command_module in (routing, records, learning, maintenance):
    app.add_typer(command_module.app)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        print(version("mtrouter"))
        raise typer.Exit


@app.callback()
def _define_global_options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Turn Chinese and English requests into exact tool calls."""


def main(typer_app: typer.Typer = app) -> None:
    # The matrices of one request are too small to benefit from threads, and idle BLAS threads busy-wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    logger = logging.getLogger("mtrouter")
    handler = logging.StreamHandler()
    handler.setFormatter(EscapingFormatter())
    # Child loggers emit an INFO record for every request. Those go to the log file only.
    handler.addFilter(
        lambda record: record.levelno >= (logging.INFO if record.name == logger.name else logging.WARNING)
    )
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        typer_app()
    except (RouterError, OSError, UnicodeError) as error:
        sys.exit(escape_control_characters(f"error: {error}"))
    except Exception as error:
        # Matched by module, because importing SQLAlchemy would slow down every command.
        if type(error).__module__ != "sqlalchemy.exc" or not hasattr(error, "orig"):
            raise
        sys.exit(f"error: the database failed ({error.orig}). `mtrouter doctor` names the remedy.")
