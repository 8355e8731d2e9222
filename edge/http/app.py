"""Create the FastAPI application."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from ..app.container import Application
from .adapters import create_adapters
from .authentication import Authenticator
from .errors import ERROR_RESPONSES, register_error_handlers
from .middleware import RequestMiddleware
from .routes import bossagents, chat, console, health, learning, mtclaw, records, reports, runs, tasks


def create_app(application: Application, lifespan: Callable[[FastAPI], AbstractAsyncContextManager[None]]) -> FastAPI:
    app: FastAPI = FastAPIOffline(
        title="mtrouter", version=version("mtrouter"), redoc_url=None, lifespan=lifespan, responses=ERROR_RESPONSES
    )
    app.add_middleware(RequestMiddleware, authenticator=Authenticator(application.settings))
    register_error_handlers(app)
    adapters = create_adapters(application)
    runs.add_routes(app, application)
    records.add_routes(app, application)
    tasks.add_routes(app, application)
    reports.add_routes(app, application)
    learning.add_routes(app, application)
    console.add_routes(app, application)
    chat.add_routes(app, application.settings, adapters.chat, adapters.response_store)
    mtclaw.add_routes(app, application)
    bossagents.add_routes(app, adapters.bossagents, application.usage_stats)
    health.add_routes(app, application)

    if application.settings.api_keys:  # makes the /docs page show an input for the API key
        schema = app.openapi()
        schema["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{"key": []}]
    return app
