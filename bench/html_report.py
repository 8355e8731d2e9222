"""Renders the results as one HTML page, with the report renderer of `edge.reports`."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..edge.reports.rendering import Chart, Report, ReportTable
from ..edge.tools.protocol import Result
from .accuracy import OperatingPoint, Scores
from .comparison import ACCURACY_METRICS, MATCHED_ERROR_LABEL, find_max_solved_percent
from .results import MTROUTER_NAME, Results
from .speedup import Speedup

METRIC_DESCRIPTIONS = {
    "solved": "of requests for a call or a question: the action, tools and arguments are all as labelled",
    "wrong": "of all requests: a call was made, and it is not exactly the labelled one",
    "top1": "of requests for one tool: it is the first candidate",
    "declined": "of requests for no tool: no call was made",
    "complexity": "of requests for tools: simple and complex were told apart",
    "exact": "of all requests: the decision is as labelled",
}
# Plotting higher wrong-call rates would compress the useful range of the chart.
MAX_PLOTTED_WRONG_PERCENT = 40
METHOD_NOTES = [
    "No router is fitted on the requests. Those that equal an example, or an earlier request, are left out.",
    "Every pass has a new server, warmed with reworded examples. No request is timed twice against one process.",
    "Accuracy is scored on the very answers that were timed over HTTP, so both are at the same settings.",
    "The client keeps its connections open, and shares this machine's cores with the server.",
    "For latency, the servers take turns with one client, so that they meet the same noise.",
    "The box starts with no records, history or corrections, and no cloud. It never runs a write: a call that it "
    "does not run is timed up to being handed back.",
    "The cloud is taken to be always right, and to need one completion, with no time for running the tool.",
    "A goal counts as right when it is taken for a goal and the box has a plan for it. The plan is not judged.",
]


def render_html_report(results: Results) -> bytes:
    sections = [
        _build_summary_section(results),
        _build_speedup_section(results),
        _build_accuracy_section(results),
        _build_latency_section(results),
        _build_baselines_section(results),
        _build_deficits_section(results),
        _build_method_section(results),
    ]
    return Report.from_results(f"mtrouter on {results.catalog}", sections, chinese=False).render("html")


def format_summary_lines(results: Results) -> list[str]:
    speedup = results.speedup
    cloud = results.cloud
    mtrouter = results.contenders[MTROUTER_NAME]
    source = (
        f"an ASSUMPTION, from the MTClaw and BossAgents papers, because {cloud.assumed_because}"
        if cloud.assumed_because
        else f"measured: the mean of {len(cloud.samples_ms)} completions from {cloud.model} ({cloud.failures} failed)"
    )
    lines = [
        f"Over all {speedup.requests:,} requests, the speedup over the cloud is {speedup.speedup:.1f} times, "
        f"with {_format_scores(results.scores)}, and {results.scores.stray_writes} stray writes.",
        f"The cloud's {cloud.mean_ms:,.0f} ms is {source}.",
        f"Deciding over HTTP takes {mtrouter.latency.p50_ms:.1f} ms at p50 "
        f"and {mtrouter.latency.p99_ms:.1f} ms at p99, "
        f"at up to {mtrouter.peak_throughput:,.0f} requests a second, in {mtrouter.memory_mb:,.0f} MB.",
    ]
    for name, ratios in results.ratios.items():
        lines.append(
            f"Against {name}, mtrouter has {ratios.p50:.2f} times the speed at p50, {ratios.p99:.2f} at p99, "
            f"and {ratios.throughput:.2f} times the throughput. "
            f"On the choice of tool it has {_format_scores(mtrouter.scores)}; "
            f"the peer has {_format_scores(results.contenders[name].scores)}."
        )
    if results.peer_examples < results.examples:
        lines.append("The peers had fewer examples than mtrouter, so their accuracy is understated.")
    lines += [f"{name} is absent: {reason}" for name, reason in results.absent.items()]
    return lines


def _format_scores(scores: Scores) -> str:
    return ", ".join(
        f"{scores.get_percentage(metric):.1f}% {metric}" for metric in ("solved", "wrong") if metric in scores.shares
    )


def _build_summary_section(results: Results) -> Result:
    machine = results.machine
    text = f"{results.date}, on {machine['processor']} with {machine['cores']} cores."
    lines = format_summary_lines(results)
    if results.losses:
        lines.append(f"A peer is ahead on {len(results.losses)} figures: see “Where mtrouter loses”.")
    return _build_section("", text) | {"suggestions": lines}


def _build_speedup_section(results: Results) -> Result:
    def build_row(name: str, group: Speedup) -> list[Any]:
        correct_percent = 100 * group.right / group.requests
        return [name, group.requests, correct_percent, group.mistaken, group.to_cloud, group.mean_ms, group.speedup]

    overall = results.speedup
    cloud = results.cloud
    label = f"at {'an assumed' if cloud.assumed_because else 'a measured'} {cloud.mean_ms:,.0f} ms for the cloud"
    variant_rows: list[list[Any]] = [
        ["Every request; a mistake also costs the cloud's time", overall.speedup],
        ["Every request; mistakes cost nothing", overall.if_mistakes_were_free],
        ["Only the right answers on the box, as speedups are often quoted", overall.right_alone],
    ]
    columns = ["staff member", "requests", "right on the box %", "mistaken", "to the cloud", "mean ms", "speedup"]
    rows = [build_row("All", overall), *(build_row(name, group) for name, group in results.by_staff.items())]
    return _build_section(
        "End-to-end speedup",
        "The time if every request went to the cloud, over the time with the box in front. Every request costs its "
        "measured time in /v1/run. One that the box passes on, or answers otherwise than labelled, costs the cloud's "
        "time as well. So the speedup depends most on how many of the requests are for the tools. "
        f"A run whose tool failed counts as passed on; there were {overall.failed}.",
        _build_table(f"Three ways to count, {label}", ["counting", "speedup"], variant_rows),
        _build_table(f"By staff member, {label}", columns, rows, _build_bar_chart(6, rows)),
    )


def _build_accuracy_section(results: Results) -> Result:
    metric_rows = [
        [metric.replace("top1", "top-1"), score.value, f"{score.low:.1f} to {score.high:.1f}", score.of, description]
        for metric, description in METRIC_DESCRIPTIONS.items()
        if (score := results.scores.shares.get(metric))
    ]
    metric_rows.append(
        ["stray writes", None, "", results.scores.stray_writes, "calls to a write that was not asked for"]
    )
    curve_rows = [[f"{point.setting:g}", point.wrong, point.solved] for point in results.curve]
    tag_rows = sorted(([tag, score.value, score.of] for tag, score in results.by_tag.items()), key=lambda row: row[1:])
    return _build_section(
        "Accuracy",
        f"With arguments, at a tolerated error of {results.tolerated_error:g}.",
        _build_table("Figures", ["figure", "%", "95% interval", "requests", "meaning"], metric_rows),
        _build_table(
            "Solved against wrong, as the tolerated error varies",
            ["tolerated error", "wrong %", "solved %"],
            curve_rows,
            Chart(kind="scatter", label=1, value=2),
        ),
        _build_table(
            "Decided as labelled, by tag",
            ["tag", "%", "requests"],
            tag_rows,
            _build_bar_chart(1, tag_rows),
            folded=True,
        ),
    )


def _build_latency_section(results: Results) -> Result:
    rows = [
        [interface, tier.replace("l1", "L1").replace("l2", "L2"), latency.requests, latency.p50_ms, latency.p99_ms]
        for interface, tiers in results.latency.items()
        for tier, latency in tiers.items()
    ]
    throughput_rows = [
        [name, load.clients, load.latency.requests, load.per_second, load.latency.p50_ms, load.latency.p99_ms]
        for name, system in results.contenders.items()
        for load in system.throughput
    ]
    return _build_section(
        "Latency and throughput",
        "L1 is the rules and L2 the classifier. Python and route only decide. Run and chat also run "
        f"{results.tools_run} reading tools, and hand back calls to the other {results.tools - results.tools_run}. "
        "Of fewer than 100 requests, p99 is the slowest.",
        _build_table(
            "By interface and tier, one at a time", ["interface", "tier", "requests", "p50 ms", "p99 ms"], rows
        ),
        _build_table(
            "Deciding over HTTP", ["router", "clients", "requests", "a second", "p50 ms", "p99 ms"], throughput_rows
        ),
    )


def _build_baselines_section(results: Results) -> Result:
    systems = results.contenders.items()
    wrong_percent = results.contenders[MTROUTER_NAME].scores.get_percentage("wrong")
    accuracy_rows = [
        [
            name,
            *map(system.scores.get_percentage, ACCURACY_METRICS),
            system.scores.stray_writes,
            system.scores.get_percentage("solved")
            if name == MTROUTER_NAME
            else find_max_solved_percent(system.curve, wrong_percent),
        ]
        for name, system in systems
    ]
    curve_rows = [
        [name, f"{point.setting:.4g}", point.wrong, point.solved]
        for name, system in systems
        for point in _select_plotted_points(system.curve)
    ]
    latency_rows = [
        [name, system.latency.p50_ms, system.latency.p99_ms, system.peak_throughput] for name, system in systems
    ]
    resource_rows = [[name, system.memory_mb, system.fit_seconds, system.start_seconds] for name, system in systems]
    ratio_rows = [
        [name, ratios.p50, ratios.p99, ratios.throughput, ratios.memory] for name, ratios in results.ratios.items()
    ]
    setup_rows = [[name, system.setup] for name, system in systems]
    setup_rows += [[name, f"Absent: {reason}"] for name, reason in results.absent.items()]
    return _build_section(
        "Beside the peers",
        f"Each is given {results.peer_examples:,} of the {results.examples:,} labelled texts that mtrouter has learned "
        "from, and is served by FastAPI and uvicorn. A peer only chooses a tool, "
        "so here arguments are ignored and requests for several "
        "calls are left out. The last column of accuracy gives each peer the threshold that is best on these very "
        "requests. Throughput is at each one's best number of clients. A peer's first fit also fetches or distils "
        "its model.",
        _build_table(
            "The choice of tool",
            ["router", *(label for label, _ in ACCURACY_METRICS.values()), "stray writes", MATCHED_ERROR_LABEL],
            accuracy_rows,
        ),
        _build_table(
            "Solved against wrong, as the tolerated error or a peer's threshold varies",
            ["router", "setting", "wrong %", "solved %"],
            curve_rows,
            Chart(kind="scatter", label=2, value=3, series=0),
            folded=True,
        ),
        _build_table(
            "Over HTTP (bars: p50 ms)",
            ["router", "p50 ms", "p99 ms", "a second"],
            latency_rows,
            _build_bar_chart(1, latency_rows),
        ),
        _build_table(
            "Resources (bars: memory MB)",
            ["router", "memory MB", "fit s", "start s"],
            resource_rows,
            _build_bar_chart(1, resource_rows),
        ),
        _build_table(
            "mtrouter's lead, in times: below 1 it is behind",
            ["peer", "p50", "p99", "throughput", "memory"],
            ratio_rows,
        ),
        _build_table("How each was set up", ["router", "set-up"], setup_rows),
    )


def _select_plotted_points(curve: list[OperatingPoint]) -> list[OperatingPoint]:
    return [point for point in curve if point.wrong <= MAX_PLOTTED_WRONG_PERCENT] or curve[:1]


def _build_deficits_section(results: Results) -> Result:
    rows = [[deficit.peer, deficit.figure, deficit.ours, deficit.theirs, deficit.of] for deficit in results.losses]
    if rows:
        text = "Every figure on which a peer is ahead, however slightly. A gap over few requests may be chance."
    elif results.ratios:
        text = "No peer is ahead on any figure."
    else:
        text = "No peer took part."
    return _build_section(
        "Where mtrouter loses",
        text,
        _build_table("Figures", ["peer", "figure", MTROUTER_NAME, "the peer", "of requests"], rows),
    )


def _build_method_section(results: Results) -> Result:
    source = results.requests_file or "the built-in set, which is model-written and model-labelled, not real traffic"
    text = f"{results.requests:,} requests for {results.tools} tools, from {source}."
    text += "".join(f" Left out as {reason}: {count:,}." for reason, count in results.left_out.items())
    machine_table = _build_table("Machine and versions", ["what", "which"], results.machine.items())
    return _build_section("Method", text, machine_table) | {"suggestions": METHOD_NOTES}


def _build_section(title: str, text: str, *tables: ReportTable) -> Result:
    return {"title": title, "tool_output": text, "tables": [table.model_dump() for table in tables if table.rows]}


def _build_table(
    title: str, columns: list[str], rows: Iterable[Sequence[Any]], chart: Chart | None = None, *, folded: bool = False
) -> ReportTable:
    cells = [list(map(_round_cell, row)) for row in rows]
    return ReportTable(title=title, columns=columns, rows=cells, chart=chart, folded=folded)


def _build_bar_chart(column: int, rows: Sequence[object]) -> Chart:
    return Chart(kind="bar", label=0, value=column, bars=len(rows))


def _round_cell(value: Any) -> Any:
    if not isinstance(value, float):
        return value
    if value >= 100:
        return round(value, 0)
    return round(value, 1 if value >= 10 else 2)
