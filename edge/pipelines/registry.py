"""A tool registry together with the pipeline definitions that implement its tools."""

from dataclasses import dataclass, field

from ...router.documents import suggest
from ..tools.registry import ToolRegistry
from .definitions import PipelineCatalog
from .runners import InternalRunner, PipelineRunner
from .schema import PipelineSpec, TaskTrigger


@dataclass
class CatalogSnapshot(ToolRegistry):
    """`tools` also contains every pipeline, keyed by its id, but requests are routed only to the catalog's tools."""

    roster: PipelineCatalog = field(default_factory=PipelineCatalog)

    @property
    def internal_tool_names(self) -> frozenset[str]:
        """The names of the tools that operate on the record store."""
        return frozenset(name for name, entry in self.tools.items() if isinstance(entry.runner, InternalRunner))

    def get_pipeline_specs(self, tool_name: str) -> list[PipelineSpec]:
        """Return the specs whose id is the tool's name, the pipeline that it runs, or its `staff_id`."""
        entry = self.tools.get(tool_name)
        if not entry:
            return []
        pipeline_id = entry.runner.spec.id if isinstance(entry.runner, PipelineRunner) else None
        names = dict.fromkeys([tool_name, pipeline_id, entry.tool.staff_id])
        return [self.roster.pipelines[name] for name in names if name in self.roster.pipelines]

    def resolve_trigger_tool(self, trigger: TaskTrigger) -> str:
        """Return the name of the tool that runs the task of `trigger`.

        In order of precedence: the target's `tasks` entry for the task type, the target itself if it is a tool, or the
        only tool whose `staff_id` is the target.
        """
        spec = self.roster.pipelines.get(trigger.target)
        if spec and (tool_name := spec.tasks.get(trigger.task_type)):
            return tool_name
        staff_tools = [name for name, entry in self.tools.items() if entry.tool.staff_id == trigger.target]
        if trigger.target not in self.tools and len(staff_tools) == 1:
            return staff_tools[0]
        return trigger.target

    def check_task_targets(self) -> None:
        """Raise FileError if a trigger or a schedule has no tool to run."""
        for name, spec in self.roster.pipelines.items():
            location = self.roster.locations[name]
            for index, trigger in enumerate(spec.collaboration.on_complete):
                tool_name = self.resolve_trigger_tool(trigger)
                if tool_name not in self.tools:
                    raise location.at("collaboration", "onComplete", index).error(
                        f"there is no tool or pipeline `{tool_name}` to run this task. Set `target` to a tool or a "
                        f"pipeline, or list one under the target's `tasks`. {suggest(tool_name, self.tools)}"
                    )
            if spec.schedule and name not in self.tools:
                raise location.at("schedule").error(
                    f"`{name}` has a schedule but nothing to run. Add a `pipeline`, or use a tool's name as its `id`."
                )
