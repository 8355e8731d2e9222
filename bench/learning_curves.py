"""Replays labeled requests as traffic, uses their labels as the teacher's responses, and plots the learning curves.

Usage: `python bench/learning_curves.py OUT.svg DIRECTORY...`
Each directory contains catalog.jsonl, train.jsonl and test.jsonl.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import random
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from mtrouter.edge.app.container import Application
from mtrouter.edge.config.loader import load_settings
from mtrouter.router.router import Router
from mtrouter.router.scoring import ExpectedCall, evaluate, read_cases

TEACHER_CALL_COUNTS = (0, 1000, 2000, 3000)
LABEL_NOISE_RATES = (0.0, 0.1)
COLORS = ("#2f6fde", "#d9730d", "#2b8a3e", "#862e9c")


class CurvePoint(NamedTuple):
    call_count: int
    solved_percent: float
    wrong_percent: float


def get_router(application: Application) -> Router:
    router = application.get_snapshot().router
    assert router is not None
    return router


def compute_curve(dataset_directory: Path, label_noise_rate: float) -> Iterator[CurvePoint]:
    """Yields a point for each of `TEACHER_CALL_COUNTS`. The teacher is called only for decisions with `is_unsure`."""
    with tempfile.TemporaryDirectory() as data_directory:
        settings = load_settings(catalog=dataset_directory / "catalog.jsonl", data_dir=data_directory, device="cpu")
        application = Application(settings, serving=False)
        application.reloader.fit_router()
        tools = list(application.get_snapshot().tools)
        updater = application.learning.updater
        rng = random.Random(0)
        test_set = read_cases(dataset_directory / "test.jsonl", tools)
        training_set = read_cases(dataset_directory / "train.jsonl", tools)
        traffic = iter(rng.sample(training_set, len(training_set)))
        call_count = 0
        for target_call_count in TEACHER_CALL_COUNTS:
            while call_count < target_call_count and (dialogue := next(traffic, None)):
                case = dialogue.turns[0]
                if not get_router(application).route(case.text).is_unsure:
                    continue
                call_count += 1
                if rng.random() < label_noise_rate:
                    updater.add_teacher_example(case.text, ExpectedCall(tool=rng.choice(tools)), "bench")
                elif case.calls:
                    updater.add_teacher_example(case.text, case.calls[0], "bench")
            refit_status = "held back" if updater.refit() else ""
            metrics = evaluate(get_router(application), test_set).figures()
            print(dataset_directory.name, label_noise_rate, call_count, metrics, refit_status, flush=True)
            yield CurvePoint(call_count, metrics["solved"], metrics["wrong"])


def render_svg(curves: dict[str, list[CurvePoint]]) -> str:
    def format_point(call_count: float, percent: float) -> str:
        return f"{50 + call_count * 0.16:.0f},{330 - percent * 3.2:.0f}"

    elements = ['<rect width="800" height="370" fill="white"/><text x="240" y="365">teacher calls</text>']
    for percent in range(0, 101, 20):
        gridline = f"{format_point(0, percent)} {format_point(TEACHER_CALL_COUNTS[-1], percent)}"
        elements.append(f'<polyline points="{gridline}" stroke="#ddd"/>')
        elements.append(f'<text x="8" y="{334 - percent * 3.2:.0f}">{percent}%</text>')
    elements += [f'<text x="{40 + count * 0.16:.0f}" y="348">{count}</text>' for count in TEACHER_CALL_COUNTS]
    for index, ((name, points), color) in enumerate(zip(curves.items(), cycle(COLORS))):
        solved_line = " ".join(format_point(point.call_count, point.solved_percent) for point in points)
        wrong_line = " ".join(format_point(point.call_count, point.wrong_percent) for point in points)
        for line, dashes in ((solved_line, "none"), (wrong_line, "4 3")):
            elements.append(f'<polyline points="{line}" fill="none" stroke="{color}" stroke-dasharray="{dashes}"/>')
        elements.append(f'<text x="545" y="{60 + 20 * index}" fill="{color}">{name}</text>')
    elements.append('<text x="545" y="30">solid: solved; dashed: wrong</text>')
    start_tag = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 370" font-family="sans-serif" font-size="13">'
    return "\n".join([start_tag, *elements, "</svg>\n"])


if __name__ == "__main__":
    curves = {
        f"{directory.name}, {noise_rate:.0%} of labels wrong": list(compute_curve(directory, noise_rate))
        for directory in map(Path, sys.argv[2:])
        for noise_rate in LABEL_NOISE_RATES
    }
    Path(sys.argv[1]).write_text(render_svg(curves))
