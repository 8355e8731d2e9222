"""Commands that import records and undo changes to them."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from .options import AsJson, CatalogFile, Config, DataDir, dump_json
from .terminal_output import print_escaped

if TYPE_CHECKING:
    from ..pipelines.record_service import RecordService

app = typer.Typer()
Result = TypeVar("Result")


def _run_with_record_service(
    operation: "Callable[[RecordService], Result]", config: Path | None, **flags: object
) -> Result:
    from ..app.container import Application
    from ..config.loader import load_settings
    from ..dispatch.request import LOCAL_CALLER

    async def run_operation() -> Result:
        async with application.open():
            return operation(application.create_record_service(LOCAL_CALLER))

    application = Application(load_settings(config, **flags), serving=False)
    return asyncio.run(run_operation())


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(help="A CSV file or a workbook, with Chinese or English headers.")],
    config: Config = None,
    catalog: CatalogFile = None,
    data_dir: DataDir = None,
    record_type: Annotated[
        str | None, typer.Option("--type", help="The type of record.", show_default="by its headers")
    ] = None,
    mapping: Annotated[list[str] | None, typer.Option("--map", help="A column's field, as HEADER=FIELD.")] = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="Show the mapping and the counts, and change nothing.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Remove records of its types that the file lacks.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Load a file into the plant's records, all or nothing. The box may be serving."""
    from ..pipelines.messages import Translator

    field_by_header = {}
    for assignment in mapping or ():
        header, _, field = assignment.rpartition("=")
        field_by_header[header] = field
    result = _run_with_record_service(
        lambda service: service.import_file(
            file, Translator(chinese=False), kind=record_type, mapping=field_by_header, replace=replace, preview=preview
        ),
        config,
        catalog=catalog,
        data_dir=data_dir,
    )
    print_escaped(dump_json(result) if as_json else result["tool_output"])


@app.command("undo")
def undo_change(
    change: Annotated[str | None, typer.Argument(help="A change's id. With none, the latest are listed.")] = None,
    config: Config = None,
    catalog: CatalogFile = None,
    data_dir: DataDir = None,
) -> None:
    """Undo an import, a repair or any other change to the records."""
    if change:
        record_count = _run_with_record_service(
            lambda service: service.undo_change(change), config, catalog=catalog, data_dir=data_dir
        )
        print_escaped(f"Put {record_count:,} records back as they were.")
        return
    for entry in _run_with_record_service(
        lambda service: service.list_changes(20), config, catalog=catalog, data_dir=data_dir
    ):
        suffix = " (undone)" if entry["undone"] else ""
        print_escaped(f"{entry['id']}  {entry['what']}: {entry['count']:,} records{suffix}")
