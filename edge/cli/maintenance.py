"""Commands for diagnostics, offline bundles, backup and restore."""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from .options import AsJson, CatalogFile, Config, DataDir, Device, Model, dump_json
from .terminal_output import print_escaped

app = typer.Typer()


class Architecture(str, Enum):
    x86_64 = "x86_64"
    aarch64 = "aarch64"


@app.command("doctor")
def check_installation(
    config: Config = None,
    catalog: CatalogFile = None,
    data_dir: DataDir = None,
    model: Model = None,
    device: Annotated[Device | None, typer.Option(help="A GPU that must work.")] = None,
    report: Annotated[Path, typer.Option(help="Attach this to a bug report.")] = Path("mtrouter-doctor.json"),
    as_json: AsJson = False,
) -> None:
    """Check the install and each device, and name the remedy for each problem. It exits with 1 if there is one."""
    from ..config.loader import load_settings
    from ..ops.diagnostics import run_diagnostics

    settings = load_settings(config, catalog=catalog, data_dir=data_dir, model=model, device=device and device.value)
    diagnostics = run_diagnostics(settings)
    report_json = diagnostics.model_dump_json(indent=2)
    report.write_text(report_json, "utf-8")
    print_escaped(report_json if as_json else f"{diagnostics}\nThe report is in {report}.")
    raise typer.Exit(any(check.state == "problem" for check in diagnostics.checks))


@app.command("bundle")
def create_bundle(
    archive: Annotated[Path | None, typer.Argument(help="The file to write.", show_default="by its target")] = None,
    config: Config = None,
    catalog: CatalogFile = None,
    model: Model = None,
    platform: Annotated[
        Architecture | None, typer.Option(help="The Linux target.", show_default="this machine's")
    ] = None,
    python: Annotated[str | None, typer.Option(help="The target's, such as 3.10.", show_default="this one")] = None,
    include: Annotated[list[Path] | None, typer.Option(help="A file or folder that the scripts need.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write one archive that installs with no network: wheels, the model, the site's catalogue and an installer."""
    from ..config.loader import load_settings
    from ..ops.bundle import write_bundle
    from ..ops.wheels import TargetPlatform

    settings = load_settings(config, catalog=catalog, model=model)
    target = TargetPlatform.from_options(platform and platform.value, python)
    bundle = write_bundle(settings, target, archive, include or [])
    print_escaped(dump_json(vars(bundle)) if as_json else bundle)


@app.command("backup")
def back_up_database(
    file: Annotated[Path, typer.Argument(help="The file to write. It must not exist.")],
    config: Config = None,
    data_dir: DataDir = None,
) -> None:
    """Copy everything that the box has stored, as it is at one moment. The box may be serving."""
    from ..config.loader import load_settings
    from ..ops.backup import create_backup

    row_count = create_backup(load_settings(config, data_dir=data_dir), file)
    print_escaped(f"Wrote {row_count:,} rows to {file}.")


@app.command("restore")
def restore_database(
    file: Annotated[Path, typer.Argument(help="A backup.")], config: Config = None, data_dir: DataDir = None
) -> None:
    """Put a backup's data back, all or nothing. The box may be serving."""
    from ..config.loader import load_settings
    from ..ops.backup import restore_backup

    result = restore_backup(load_settings(config, data_dir=data_dir), file)
    previous_data = "The damaged database" if result.was_damaged else "What was there before"
    print_escaped(f"Restored {file}. {previous_data} is in {result.previous_data}.")
