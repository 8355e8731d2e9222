"""Load a catalogue from its files, and check it."""

import logging
import zlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from ..documents import Place, read_documents, suggest
from ..errors import FileError
from ..language.text import clean
from .forms import CatalogForm, ExampleForm, read_tool
from .model import PLACEHOLDER, Catalog, Example, Handling, Tool, TuningFile
from .plan_checks import PlanError, checked
from .schema import ArgumentChecker, UnsupportedSchemaError, check_pattern, read_parameters

NOT_CALLS = ("goals", "unrelated", "remarks")
FOR_THE_BOX = ("record_types", "units", "rules", "staff")
MAX_TOOLS = 4000
log = logging.getLogger("mtrouter")


# From an MCP server's name, its entry and its place, to the definitions of its tools.
Discover = Callable[[str, object, Place], list[dict[str, Any]]]


def tuning_file(catalog: Path) -> Path:
    return catalog.with_suffix(".tuning.npz")


def load_catalog(file: Path) -> Catalog:
    loader = Loader()
    loader.read(file)
    return loader.finish(str(file))


def catalog_of(definitions: Iterable[Any], *, skip_invalid: bool = False) -> Catalog:
    """A catalog from tool definitions in memory. In an error, the line is the tool's position.

    With `skip_invalid`, an invalid definition is skipped instead of raising FileError.
    """
    loader = Loader()
    add_tool = loader.add_external_tool if skip_invalid else loader.add_tool
    for position, definition in enumerate(definitions, 1):
        add_tool(definition, Place(Path("tools"), "", position))
    return loader.finish("tools")


class Loader:
    """`files` holds every file that it has tried to read, even after an error.

    `skipped_tools` maps the name of each tool that was left out of the catalog to the reason.
    """

    def __init__(
        self, discover: Discover | None = None, packs: Mapping[str, Path] | None = None, *, for_training: bool = False
    ) -> None:
        self._discover, self._packs = discover, packs or {}
        self._file_lists = ("include", "training") if for_training else ("include",)
        self._amendments: dict[str, tuple[dict[str, Any], Place]] = {}
        self._playbooks: dict[str, Place] = {}
        self.catalog = Catalog(not_calls={kind: [] for kind in NOT_CALLS})
        self.for_the_box: dict[str, list[tuple[Any, Place]]] = {name: [] for name in FOR_THE_BOX}
        self.files: set[Path] = set()
        self.places: dict[str, Place] = {}
        self.skipped_tools: dict[str, str] = {}
        self.compounds: list[str] = []
        self.scenes: list[str] = []
        # Checked last, because they may name tools and pools of files that are read later.
        self.examples: list[tuple[str, list[ExampleForm], Place]] = []
        self.not_calls: list[tuple[str, Place]] = []

    def read(self, file: Path) -> None:
        if file.resolve() in self.files:
            return
        self.files.add(file.resolve())
        for document, place in read_documents(file):
            if isinstance(document, list):
                for index, entry in enumerate(document):
                    self.add_tool(entry, place.at(index))
            elif (
                isinstance(document, dict)
                and document.keys() & {"name", "function", "description"}
                and "tools" not in document
            ):
                self.add_tool(document, place)
            elif document is not None:
                given = {k: v for k, v in document.items() if v is not None} if isinstance(document, dict) else document
                self.add_sections(place.validate(CatalogForm, given), place)
        # It comes last, so that a file's own tuning replaces that of one which it includes.
        self.files.add((tuning := tuning_file(file)).resolve())
        if tuning.is_file():
            self.catalog.tuning = TuningFile(tuning.resolve(), zlib.crc32(tuning.read_bytes()))

    def _read_named(self, name: str, place: Place) -> None:
        if not (file := self._packs.get(name) or place.file.parent / name).is_file():
            self.files.add(file.resolve())
            raise place.error(f"there is no file {file}. Paths start at this file's folder.")
        self.read(file)

    def add_sections(self, form: CatalogForm, place: Place) -> None:
        for name, changes in form.amend.items():
            self._amendments.setdefault(name, (changes, place.at("amend", name)))
        for key in self._file_lists:
            for index, name in enumerate(getattr(form, key)):
                self._read_named(name, place.at(key, index))
        self.compounds += form.compounds
        self.scenes += form.scenes
        discovered = self._discover_tools(form, place)
        for index, entry in enumerate(form.tools):
            # An entry with the name of a discovered tool adds to it.
            if isinstance(entry, dict) and str(entry.get("name")) in discovered:
                definition = discovered.pop(str(entry["name"]))[0]
                self.add_tool(definition | entry, place.at("tools", index), external_schema="parameters" not in entry)
            else:
                self.add_tool(entry, place.at("tools", index))
        for definition, origin in discovered.values():
            if definition["name"] in self.places:
                raise origin.error(f"`{definition['name']}` is already defined. Give this server a `prefix`.")
            self.add_external_tool(definition, origin)
        self.examples += [(tool, examples, place.at("examples", tool)) for tool, examples in form.examples.items()]
        for name, values in form.pools.items():
            self.catalog.pools.setdefault(name, []).extend(value.strip() for value in values if clean(value).key)
        for kind in NOT_CALLS:
            self.catalog.not_calls[kind] += getattr(form, kind)
        for kind in (*NOT_CALLS, "compounds", "scenes"):
            self.not_calls += [(text, place.at(kind, index)) for index, text in enumerate(getattr(form, kind))]
        self._add_plans(form, place)
        for name, entries in self.for_the_box.items():
            entries += [(entry, place.at(name, index)) for index, entry in enumerate(getattr(form, name))]
        for kind, patterns in form.complexity:
            for index, pattern in enumerate(patterns):
                check_pattern(pattern, place.at("complexity", kind, index))
            self.catalog.complexity_rules += patterns

    def _add_plans(self, form: CatalogForm, place: Place) -> None:
        """A playbook replaces one of the same name in an included file."""
        for index, playbook in enumerate(form.playbooks):
            before = [step.id for step in playbook.steps]
            unused = [step for step in form.closing_steps if step.tool not in {each.tool for each in playbook.steps}]
            playbook.steps += [step.model_copy(update={"after": before}) for step in unused]
            self.catalog.playbooks[playbook.name] = playbook
            self._playbooks[playbook.name] = own = place.at("playbooks", index)
            self.not_calls += [(text, own.at("examples", n)) for n, text in enumerate(playbook.examples)]
        for name, measure in form.measures.items():
            for part, pattern in measure:
                check_pattern(pattern, place.at("measures", name, part))
        self.catalog.measures |= form.measures

    def _check_plans(self) -> None:
        tools = self.catalog.tools
        for name, place in self._playbooks.items():
            steps = self.catalog.playbooks[name].every_step
            if skipped := {step.tool for step in steps} & self.skipped_tools.keys():
                log.warning("Skipping the playbook `%s`: it uses the skipped tool `%s`.", name, min(skipped))
                del self.catalog.playbooks[name]
                continue
            try:
                if checked(steps, tools) != steps:
                    raise PlanError("a step comes before one that it needs")
            except PlanError as error:
                raise place.at("steps").error(f"{error}. Correct the playbook `{name}`.") from None
            for step in steps:
                check_pattern(step.when or "", place.at("steps"))
        readers = {name for name, tool in tools.items() if tool.effect == "read"}
        for name, handling in self.catalog.handling.items():
            handling.alternatives[:] = [other for other in handling.alternatives if other not in self.skipped_tools]
            for other in set(handling.alternatives) - readers:
                problem = f"the alternative `{other}` is no reading tool. {suggest(other, sorted(readers))}"
                raise self.places[name].error(problem)

    def _discover_tools(self, form: CatalogForm, place: Place) -> dict[str, tuple[dict[str, Any], Place]]:
        found: dict[str, tuple[dict[str, Any], Place]] = {}
        for server, entry in form.mcp_servers.items():
            origin = place.at("mcp_servers", server)
            for tool in self._discover(server, entry, origin) if self._discover else ():
                if tool["name"] in found:
                    raise origin.error(f"another server has a tool `{tool['name']}` too. Give one of them a `prefix`.")
                found[tool["name"]] = tool, origin
        return found

    def add_external_tool(self, definition: dict[str, Any], location: Place) -> None:
        """Add a tool of an MCP server or a client. The site cannot correct it, so any error skips only this tool."""
        try:
            self.add_tool(definition, location, external_schema=True)
        except FileError as error:
            self.skipped_tools[str(definition.get("name"))] = str(error)

    def add_tool(self, entry: object, place: Place, *, external_schema: bool = False) -> None:
        """An unusable schema skips the tool. An invalid one raises FileError if it was written by hand, in YAML."""
        form, place = read_tool(entry, place)
        run_place = place
        if form.name in self._amendments:
            changes, origin = self._amendments[form.name]
            amendment = read_tool({**changes, "name": form.name}, origin)[0]
            self.examples.append((form.name, amendment.examples, origin.at("examples")))
            form = form.model_copy(update=amendment.model_dump(exclude_unset=True, exclude={"examples"}))
            form.run = None if "run" in changes and not changes["run"] else form.run
            run_place = origin if amendment.run else place
        if form.name in self.places:
            raise place.error(f"`{form.name}` is already defined at {self.places[form.name]}. Rename one of them.")
        if len(self.places) == MAX_TOOLS:
            raise place.error(f"a catalogue holds at most {MAX_TOOLS:,} tools. Split it between routers.")
        try:
            parameters = read_parameters(form.parameters, place.at("parameters"))
        except RecursionError:
            self.skipped_tools[form.name] = f"{place}: `parameters` is nested too deeply. Flatten it."
            return
        except FileError as error:
            is_handwritten = not external_schema and place.file.suffix.lower() in (".yaml", ".yml")
            if is_handwritten and not isinstance(error, UnsupportedSchemaError):
                raise
            self.skipped_tools[form.name] = str(error)
            return
        for index, pattern in enumerate(form.patterns):
            for group in check_pattern(pattern, place.at("patterns", index)).groupindex:
                if group not in parameters:
                    problem = f"the group `{group}` is no parameter of {form.name}. {suggest(group, parameters)}"
                    raise place.at("patterns", index).error(problem)
        if misfit := form.default_args and ArgumentChecker(form.parameters).problem(form.default_args, complete=False):
            raise place.at("default_args").error(
                f"`default_args` do not fit the schema ({misfit}). Correct one of them."
            )
        capabilities = [phrase for phrase in (form.domain, *form.capabilities) if phrase]
        self.places[form.name] = place
        self.examples.append((form.name, form.examples, place.at("examples")))
        self.catalog.tools[form.name] = Tool(
            name=form.name,
            description=form.description,
            schema=form.parameters,
            parameters=parameters,
            examples=[],
            keywords=form.keywords,
            patterns=form.patterns,
            capabilities=capabilities,
            effect=form.effect,
            staff_id=form.staff_id,
            default_args=form.default_args,
        )
        self.catalog.handling[form.name] = Handling(
            form.run, form.confirm, form.idempotent, form.alternatives, run_place
        )

    def finish(self, source: str) -> Catalog:
        tools, pools = self.catalog.tools, self.catalog.pools
        if not tools:
            no_tools = f"{source}:1: there are no tools. List them under `tools:`, or one to a line as JSON."
            raise FileError(next(iter(self.skipped_tools.values()), no_tools))
        for name, reason in self.skipped_tools.items():
            log.warning("Skipping the tool `%s`. %s", name, reason)
        for name in self._amendments.keys() - tools.keys() - self.skipped_tools.keys():
            raise self._amendments[name][1].error(f"there is no tool `{name}` to amend. {suggest(name, tools)}")
        self._check_plans()
        parameters = [(tool, parameter) for tool in tools.values() for parameter in tool.parameters.values()]
        for tool, parameter in parameters:
            if parameter.pool != parameter.name and parameter.pool not in pools:
                place = self.places[tool.name].at("parameters", "properties", parameter.name, "x-pool")
                raise place.error(f"there is no pool `{parameter.pool}`. {suggest(parameter.pool, pools)}")
        fillable = {name for name, values in pools.items() if values}
        fillable |= {p.name for _, p in parameters if p.kind in ("number", "choice") or p.pool in fillable}
        for text, place in self.not_calls:
            _check_placeholders(text, fillable, place)
        for name, examples, place in self.examples:
            if name in self.skipped_tools and name not in tools:
                continue
            if name not in tools:
                raise place.error(f"these examples are for `{name}`, which is no tool. {suggest(name, tools)}")
            for index, example in enumerate(examples):
                if example.arguments is None:
                    _check_placeholders(example.text, fillable, place, index)
                elif example.arguments:
                    _check_arguments(tools[name], example.arguments, place.at(index, "arguments"))
                tools[name].examples.append(Example(example.text, example.arguments))
        return self.catalog


def _check_placeholders(text: str, fillable: set[str], place: Place, *keys: int) -> None:
    for name in PLACEHOLDER.findall(text):
        if name not in fillable:
            raise place.at(*keys).error(f"nothing can fill {{{name}}}. List some values under `pools: {name}:`.")


def _check_arguments(tool: Tool, arguments: dict[str, Any], place: Place) -> None:
    for name in arguments:
        if name not in tool.parameters:
            raise place.at(name).error(f"`{name}` is no parameter of {tool.name}. {suggest(name, tool.parameters)}")
    if problem := ArgumentChecker(tool.schema).problem(arguments, complete=False):
        raise place.error(f"this example does not fit the schema of {tool.name} ({problem}). Correct one of them.")
