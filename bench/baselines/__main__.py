"""Fits a baseline or, with --port, serves it with FastAPI and uvicorn, which mtrouter also uses."""

import argparse
import json
import sys
import time
from importlib import import_module
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Response
from pydantic import BaseModel

from ...router.language.text import clean
from . import BASELINES, BaselineConfig, BaselineFitError, Predictor


class RouteRequest(BaseModel):
    text: str


def create_app(predict_tool: Predictor) -> FastAPI:
    app = FastAPI()

    @app.post("/v1/route")
    async def route_request(request: RouteRequest) -> Response:
        start_time = time.perf_counter()
        # The training examples have the same normalization.
        prediction = await predict_tool(clean(request.text).clean)
        body = {"prediction": vars(prediction), "elapsed_ms": (time.perf_counter() - start_time) * 1000}
        return Response(json.dumps(body), media_type="application/json")

    @app.get("/ready")
    async def check_readiness() -> None:
        return None

    return app


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=BASELINES)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--port", type=int)
    arguments = parser.parse_args()
    try:
        config = BaselineConfig(**json.loads((arguments.directory / "config.json").read_bytes()))
        baseline_module = import_module(f"{__package__}.{BASELINES[arguments.name].module}")
        if arguments.port:
            app = create_app(baseline_module.load_predictor(config, arguments.directory))
            uvicorn.run(app, port=arguments.port, log_level="warning", access_log=False)
        else:
            setup_description = baseline_module.fit_model(config, arguments.directory)
            (arguments.directory / "setup.txt").write_text(setup_description, "utf-8")
    except Exception as error:  # the report shows the last line of output as the failure reason
        reason = str(error) if isinstance(error, BaselineFitError) else f"{type(error).__name__}: {error}"
        sys.exit("\n" + " ".join(reason.split()))


if __name__ == "__main__":
    main()
