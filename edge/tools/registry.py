"""The tools of one catalog, each bound to its runner and its approval policy."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...models.lazy import lazy
from ...router.catalog.model import Catalog, Handling, Tool
from ...router.catalog.schema import ArgumentChecker
from ...router.router import Router
from .protocol import Runner
from .redaction import find_secret_parameters
from .risk import Risk, RiskClassifier


@dataclass
class BoundTool:
    tool: Tool
    handling: Handling
    runner: Runner | None = None  # None: calls are delegated to the client
    timeout: float = 0.0
    identity: str = ""  # a digest of the runner's target, which changes if the tool is bound to another one
    previews: bool = False  # the runner supports a dry run that reports the changes
    tolerated_risk: Risk = Risk.HARMLESS  # with no `effect`, a call above this waits for approval

    @lazy
    def checker(self) -> ArgumentChecker:
        return ArgumentChecker(self.tool.schema)

    @lazy
    def secret_names(self) -> list[str]:
        return find_secret_parameters(self.tool)

    @lazy
    def _risk_classifier(self) -> RiskClassifier:
        return RiskClassifier(self.tool)

    def needs_approval(self, arguments: Mapping[str, Any]) -> bool:
        if self.handling.confirm is not None:
            return self.handling.confirm
        if self.tool.effect is not None:
            return self.tool.effect == "write"
        return self._risk_classifier.classify_call(self.tool.default_args | dict(arguments)) > self.tolerated_risk


@dataclass
class ToolRegistry:
    """A request uses the same registry from start to finish, so a reload never mixes two catalogs."""

    catalog: Catalog
    tools: dict[str, BoundTool]
    secrets: list[str] = field(default_factory=list)
    router: Router | None = None  # None while the router is being fitted

    def list_definitions(self) -> dict[str, Any]:
        return {"tools": [self.get_definition(name) for name in self.catalog.tools]}

    def get_definition(self, name: str) -> dict[str, Any]:
        tool = self.catalog.tools[name]
        return {
            "type": "function",
            "function": {"name": name, "description": tool.description, "parameters": tool.schema},
        }


def build_client_registry(catalog: Catalog, router: Router) -> ToolRegistry:
    """Build a registry without runners, for tools that a client defines.

    The client runs them under its own policy, so only destructive calls need approval here.
    """
    tools = {
        name: BoundTool(tool, catalog.handling[name], tolerated_risk=Risk.UNKNOWN)
        for name, tool in catalog.tools.items()
    }
    return ToolRegistry(catalog, tools, router=router)
