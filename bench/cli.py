"""The `mtrouter-bench` command."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ..edge import cli
from ..edge.cli.options import CatalogFile, Config, Device, Model, Tolerance
from ..router.errors import FileError
from .baselines import BASELINES, DEFAULT_SETFIT_STEPS

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command("bench")
def run_command(
    out: Annotated[Path, typer.Option(help="The report. Its JSON goes beside it.")] = Path("mtrouter-bench.html"),
    config: Config = None,
    catalog: CatalogFile = None,
    requests: Annotated[
        Path | None, typer.Option(help="Labelled requests, as for `mtrouter eval`.", show_default="the built-in ones")
    ] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Use a random sample of this many requests.")] = None,
    peers: Annotated[str, typer.Option(help="With commas between them, or `none`.")] = ",".join(BASELINES),
    peer_examples: Annotated[
        int | None, typer.Option(min=1, help="Give the peers only this many examples, for a quick test of speed.")
    ] = None,
    setfit_steps: Annotated[
        int, typer.Option(min=1, help="How long SetFit fine-tunes its encoder.")
    ] = DEFAULT_SETFIT_STEPS,
    cloud_samples: Annotated[int, typer.Option(min=0, help="How many requests to send to the `upstream` model.")] = 20,
    own_reads: Annotated[
        bool, typer.Option("--own-reads", help="Also run reading tools that are scripts or services.")
    ] = False,
    cached_fit: Annotated[
        bool, typer.Option("--cached-fit", help="Take mtrouter's fit from the cache, and leave its time out.")
    ] = False,
    model: Model = None,
    device: Annotated[Device | None, typer.Option(show_default="auto")] = None,
    tolerated_error: Tolerance = None,
) -> None:
    """Measure accuracy, speed and the speedup over the cloud, beside other routers, and write a report."""
    from ..edge.config.loader import load_settings
    from .html_report import format_summary_lines, render_html_report
    from .runner import BenchmarkOptions, run_benchmark

    baseline_names = [] if peers == "none" else list(dict.fromkeys(name.strip() for name in peers.split(",")))
    if unknown_names := [name for name in baseline_names if name not in BASELINES]:
        raise typer.BadParameter(f"`{unknown_names[0]}` is not one of {', '.join(BASELINES)}.", param_hint="--peers")
    flags = {"catalog": catalog, "model": model, "device": device and device.value, "tolerated_error": tolerated_error}
    settings = load_settings(config, **flags)
    _prepare_output_path(out, [settings.file, settings.catalog, requests])
    options = BenchmarkOptions(
        baseline_names=baseline_names,
        requests_file=requests,
        request_limit=limit,
        baseline_example_limit=peer_examples,
        setfit_steps=setfit_steps,
        cloud_sample_count=cloud_samples,
        run_external_reads=own_reads,
        use_cached_fit=cached_fit,
    )
    results = run_benchmark(settings, options)
    out.with_suffix(".json").write_text(json.dumps(asdict(results), ensure_ascii=False, indent=1), "utf-8")
    out.write_bytes(render_html_report(results))
    print(*format_summary_lines(results), f"Wrote {out} and {out.with_suffix('.json')}.", sep="\n")


def _prepare_output_path(html_file: Path, input_files: list[Path | None]) -> None:
    """Validates --out and creates its directory before the benchmark, which takes minutes."""
    if html_file.suffix != ".html" or html_file.is_dir():
        raise FileError(f"{html_file}: --out must be a file name that ends in .html.")
    json_file = html_file.with_suffix(".json")
    if json_file.resolve() in [file.resolve() for file in input_files if file]:
        raise FileError(f"{json_file}: the JSON report would overwrite this input file. Specify a different --out.")
    html_file.parent.mkdir(parents=True, exist_ok=True)


def main() -> None:
    cli.main(app)
