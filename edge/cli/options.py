"""Options and output formatting that several commands share."""

import json
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer


class Device(str, Enum):
    auto = "auto"
    musa = "musa"
    cuda = "cuda"
    cpu = "cpu"


Config = Annotated[Path | None, typer.Option(help="A settings file. Flags win over it.")]
CatalogFile = Annotated[Path | None, typer.Option("--catalog", help="The tools.", show_default="the factory pack")]
Model = Annotated[str | None, typer.Option(help="An encoder's folder or hub name.", show_default="the base encoder")]
# A GPU takes seconds to start, so short-lived commands use one only if --device names it.
CpuDefaultDevice = Annotated[Device, typer.Option()]
Tolerance = Annotated[
    float | None, typer.Option(help="The share of requests that may get a wrong call.", show_default="0.05")
]
DataDir = Annotated[Path | None, typer.Option(help="Where the box keeps its own data.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def dump_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
