"""Commands that correct and train the router, and manage its learned items."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from ...router.errors import RouterError
from .options import AsJson, CatalogFile, Config, DataDir, Device, Model, dump_json
from .terminal_output import print_escaped

if TYPE_CHECKING:
    from ..app.container import Application
    from ..learning.items import Learned

app = typer.Typer()
Result = TypeVar("Result")


def _run_with_application(
    operation: "Callable[[Application], Awaitable[Result]]", config: Path | None, *, fit_router: bool, **flags: object
) -> Result:
    from ..app.container import Application
    from ..config.loader import load_settings

    async def run_operation() -> Result:
        async with application.open():
            return await operation(application)

    application = Application(load_settings(config, device="cpu", **flags), serving=False)
    if fit_router:
        application.reloader.fit_router()
    return asyncio.run(run_operation())


def _format_item(item: "Learned") -> str:
    if item.rule:
        description = dump_json(item.rule)
    else:
        trigger = item.text or ", ".join(item.phrases)
        outcome = ", ".join(call.tool for call in item.calls) or item.action
        description = f"{trigger} → {outcome}"
    line = f"{item.id}  {item.state:14}{item.source:12}{description}"
    if item.breaks:
        line += f"  (it would break: {'; '.join(item.breaks[:3])})"
    return line


@app.command("correct")
def correct_decision(
    text: Annotated[str, typer.Argument(help="The request.")],
    tool: Annotated[str, typer.Argument(help="The right tool, or `pass`, or `plan`.")],
    arguments: Annotated[list[str] | None, typer.Argument(help="As NAME=VALUE.", show_default="read from it")] = None,
    config: Config = None,
    catalog: CatalogFile = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Say what a request should have been decided as. A box that is serving takes it up within a second."""
    from ...router.scoring import ExpectedCall
    from ..domain.run import SYSTEM_CALLER

    async def submit_correction(application: "Application") -> "Learned":
        catalog_tool = application.get_snapshot().catalog.tools.get(tool)
        values: dict[str, object] = {}
        for assignment in arguments or ():
            name, _, value = assignment.partition("=")
            parameter = catalog_tool and catalog_tool.parameters.get(name)
            is_text = (
                parameter and not parameter.is_array and (parameter.kind == "string" or value in parameter.choices)
            )
            try:
                values[name] = value if is_text else json.loads(value)
            except ValueError:
                values[name] = value
        action = tool if tool in ("pass", "plan") and not catalog_tool else "call"
        return await application.learning.submit_correction(
            text, action, [ExpectedCall(tool=tool, arguments=values or None)], SYSTEM_CALLER
        )

    item = _run_with_application(submit_correction, config, fit_router=True, catalog=catalog, data_dir=data_dir)
    print_escaped(item.model_dump_json() if as_json else _format_item(item))


@app.command("learned")
def manage_learned_items(
    config: Config = None,
    catalog: CatalogFile = None,
    data_dir: DataDir = None,
    approve: Annotated[str | None, typer.Option(help="Make the item with this id live.")] = None,
    reject: Annotated[str | None, typer.Option(help="Turn the item with this id off.")] = None,
    delete: Annotated[str | None, typer.Option(help="Erase the item with this id.")] = None,
    rollback: Annotated[int | None, typer.Option(help="Go back to how things stood after this version.")] = None,
    export: Annotated[bool, typer.Option("--export", help="Print what is live as catalogue YAML.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the latest things learned and the latest versions, after any change that is asked for."""
    from ..learning.export import export_catalog

    async def update_and_list(application: "Application") -> str:
        updater = application.learning.updater
        repository = updater.repository
        for item_id in filter(None, (approve, reject)):
            updater.set_approval(item_id, approved=item_id == approve)
        if delete:
            repository.delete(repository.get(delete).id)
        if rollback is not None:
            repository.roll_back(rollback)
        if export:
            return export_catalog(repository, None)
        items = list(repository.find(100, state=["live", "sentence_only", "pending", "waiting"]))
        versions = repository.list_versions(10)
        if as_json:
            return dump_json({"learned": [item.model_dump() for item in items], "versions": versions})
        version_lines = ["version {version}: {what} ({count})".format(**version) for version in versions]
        return "\n".join([*map(_format_item, items), *version_lines])

    output = _run_with_application(update_and_list, config, fit_router=False, catalog=catalog, data_dir=data_dir)
    print_escaped(output or "Nothing has been learned yet.")


@app.command("teach")
def distill_upstream_model(
    log: Annotated[Path | None, typer.Argument(help="Requests to label: one to a line, plain or as JSON.")] = None,
    config: Config = None,
    catalog: CatalogFile = None,
    data_dir: DataDir = None,
    examples: Annotated[int, typer.Option(min=0, max=50, help="Write examples until each tool has this many.")] = 12,
    limit: Annotated[int, typer.Option(min=0, help="The most requests to have labelled.")] = 200,
    as_json: AsJson = False,
) -> None:
    """Have the `upstream` model write examples for tools that have few, and label a log of requests."""
    from ..learning.distillation import run_distillation

    async def start_job(application: "Application") -> dict[str, int]:
        if application.cloud is None:
            raise RouterError("`teach` requires an upstream model. Set `upstream` in the --config file.")
        return await run_distillation(
            application.cloud, application.learning, application.get_snapshot(), log, examples, limit
        )

    counts = _run_with_application(start_job, config, fit_router=True, catalog=catalog, data_dir=data_dir)
    print_escaped(dump_json(counts) if as_json else "\n".join(f"{name:16}{count:>8}" for name, count in counts.items()))


@app.command("train")
def train_encoder(
    config: Config = None,
    catalog: CatalogFile = None,
    model: Model = None,
    device: Annotated[Device | None, typer.Option(show_default="auto")] = None,
    minutes: Annotated[float, typer.Option(min=0.01, help="It ends sooner if it can.")] = 14.0,
) -> None:
    """Tune the encoder on the catalogue. The result lies beside it, and is used from then on. It needs torch."""
    from ..app.finetuning import finetune_encoder
    from ..config.loader import load_settings

    settings = load_settings(config, catalog=catalog, model=model, device=device and device.value)
    tuning_file = finetune_encoder(settings, minutes)
    print_escaped(f"Wrote {tuning_file} ({tuning_file.stat().st_size / 1e6:.1f} MB). To undo the training, delete it.")
