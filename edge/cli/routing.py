"""Commands that start the server, route and run requests, evaluate the router and create a site."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ... import load
from ...router.errors import FileError
from .options import AsJson, CatalogFile, Config, CpuDefaultDevice, DataDir, Device, Model, Tolerance, dump_json
from .terminal_output import print_escaped

app = typer.Typer()
STARTER_DIRECTORY = Path(__file__).parents[1] / "starter"
MAX_PRINTED_CONFUSIONS = 10


@app.command("serve")
def serve_api(
    config: Config = None,
    catalog: CatalogFile = None,
    data_dir: DataDir = None,
    host: Annotated[str | None, typer.Option(show_default="127.0.0.1")] = None,
    port: Annotated[int | None, typer.Option(show_default="18790")] = None,
    model: Model = None,
    device: Annotated[Device | None, typer.Option(show_default="auto")] = None,
    tolerated_error: Tolerance = None,
) -> None:
    """Serve the HTTP API."""
    from ..config.loader import load_settings
    from ..http.server import run_server

    flags = {"data_dir": data_dir, "host": host, "port": port, "device": device and device.value}
    run_server(load_settings(config, catalog=catalog, model=model, tolerated_error=tolerated_error, **flags))


@app.command("route")
def route_requests(
    text: Annotated[list[str], typer.Argument(help="The request. With -, each line of standard input is one.")],
    config: Config = None,
    catalog: CatalogFile = None,
    data_dir: DataDir = None,
    model: Model = None,
    device: CpuDefaultDevice = Device.cpu,
    tolerated_error: Tolerance = None,
    as_json: AsJson = False,
) -> None:
    """Decide what to do with a request, and run nothing."""
    router = load(
        catalog, config=config, data_dir=data_dir, model=model, device=device.value, tolerated_error=tolerated_error
    )
    requests = filter(str.strip, sys.stdin) if text == ["-"] else [" ".join(text)]
    for request in requests:
        decision = router.route(request)
        if as_json:
            print_escaped(dump_json(asdict(decision)))
            continue
        print_escaped(f"{decision.action} ({decision.tier}, {decision.confidence:.0%}): {decision.reason}")
        for call in decision.calls:
            print_escaped(f"  {call.tool} {dump_json(call.arguments)}", *(f"missing: {name}" for name in call.missing))


@app.command("run")
def execute_request(
    text: Annotated[list[str], typer.Argument(help="The request.")],
    config: Config = None,
    catalog: CatalogFile = None,
    data_dir: DataDir = None,
    model: Model = None,
    tolerated_error: Tolerance = None,
    session: Annotated[str | None, typer.Option(help="Carry on the conversation of this name.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Approve what waits for approval.")] = False,
    as_json: AsJson = False,
) -> None:
    """Decide and run. The exit status is 0 if it is done or delegated, 1 if it failed, and otherwise 3."""
    from ..config.loader import load_settings
    from .interactive import run_request

    flags = {"catalog": catalog, "data_dir": data_dir, "model": model, "tolerated_error": tolerated_error}
    settings = load_settings(config, device="cpu", **flags)
    raise typer.Exit(run_request(settings, " ".join(text), session, auto_approve=yes, as_json=as_json))


@app.command("eval")
def evaluate_router(
    cases: Annotated[Path, typer.Argument(help="Labelled requests or dialogues, one JSON object to a line.")],
    config: Config = None,
    catalog: CatalogFile = None,
    data_dir: DataDir = None,
    model: Model = None,
    device: CpuDefaultDevice = Device.cpu,
    tolerated_error: Tolerance = None,
    failures: Annotated[
        Path | None, typer.Option(help="Write the cases that failed, with their decisions, here.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure the router on labelled cases."""
    from ...router import scoring
    from ..app.router_loader import load_router
    from ..config.loader import load_settings
    from ..tools.catalog_loader import load_site_catalog

    settings = load_settings(
        config, catalog=catalog, data_dir=data_dir, model=model, device=device.value, tolerated_error=tolerated_error
    )
    dialogues = scoring.read_cases(cases, load_site_catalog(settings).tools)
    if failures and failures.exists() and any(map(failures.samefile, (cases, settings.catalog))):
        raise FileError(f"--failures {failures} would overwrite an input file. Choose another path.")
    report = scoring.evaluate(load_router(settings), dialogues)
    confusions = [
        {"expected": expected, "chosen": chosen, "count": count}
        for (expected, chosen), count in report.confusions.most_common()
    ]
    if as_json:
        print_escaped(dump_json({**report.figures(), "confusions": confusions}))
    else:
        print_escaped("\n".join(f"{name:14}{value:>8}" for name, value in report.figures().items()))
        for confusion in confusions[:MAX_PRINTED_CONFUSIONS]:
            print_escaped("confused: {expected} -> {chosen} ({count})".format(**confusion))
    if failures:
        failures.write_text("".join(f"{dump_json(failure)}\n" for failure in report.failures), "utf-8", "replace")


@app.command("eval-plans")
def evaluate_plans(
    cases: Annotated[Path, typer.Argument(help="Goals, each with the tools that a good plan uses, as for `eval`.")],
    config: Config = None,
    catalog: CatalogFile = None,
    cloud: Annotated[bool, typer.Option("--cloud", help="Ask the `upstream` model to plan every goal.")] = False,
    as_json: AsJson = False,
) -> None:
    """Measure the box's plans, or your cloud model's. No tool is run."""
    from ..config.loader import load_settings
    from ..ops.plan_evaluation import score_plans

    metrics = score_plans(load_settings(config, catalog=catalog, device="cpu"), cases, use_upstream=cloud)
    print_escaped(
        dump_json(metrics) if as_json else "\n".join(f"{name:14}{value:>8}" for name, value in metrics.items())
    )


@app.command("init")
def create_site(
    folder: Annotated[Path, typer.Argument(help="Made if it is not there. No file is overwritten.")],
) -> None:
    """Start a site: a settings file, a small catalogue with its scripts, and cases to measure it on."""
    files = sorted(file for file in STARTER_DIRECTORY.iterdir() if file.suffix in (".yaml", ".jsonl", ".py", ".csv"))
    if existing_files := [folder / file.name for file in files if (folder / file.name).exists()]:
        raise FileError(f"{existing_files[0]}: the file already exists. Choose an empty directory.")
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        (folder / file.name).write_bytes(file.read_bytes())
    print_escaped(f"Wrote {', '.join(file.name for file in files)} in {folder}. Edit the catalogue, then try:")
    print_escaped(f"  mtrouter run --config {folder / 'mtrouter.yaml'} 订单SO-2291发货了吗")
