"""Fit the head that chooses a playbook."""

from dataclasses import replace

import numpy as np

from ...models.calibration_fit import fit_scale
from ...models.encoder import Encoder
from ...models.head import Kernel
from ...models.head_fit import HeadFit, index_examples
from ..arguments.plan import ToolPlan
from ..catalog.model import Catalog, Tool
from ..catalog.plans import wanted
from ..catalog.samples import Sample
from ..classifier import ScaledHead
from ..goals import GOALS, GoalReader
from ..rules import PatternSet
from .classifier import NO_ENCODER, PRIOR, example_of

KERNEL = Kernel(1.5, 1.2, {"words": 0.7, "middle": 0.5, "final": 1.5})


def goal_tool(catalog: Catalog) -> Tool:
    """Each argument is read as the tools' parameter of the same name is."""
    known = {name: each for tool in catalog.tools.values() for name, each in tool.parameters.items()}
    parameters = {}
    for step in (step for playbook in catalog.playbooks.values() for step in playbook.every_step):
        for own, value in (*step.arguments.items(), *step.otherwise.items()):
            if name := wanted(value):
                parameter = known.get(name, catalog.tools[step.tool].parameters[own])
                parameters[name] = replace(parameter, name=name, required=False)
    return Tool(GOALS, "", {}, parameters, [], [], [], [], "read", None, {})


def fit_goals(
    catalog: Catalog, plan: ToolPlan, samples: list[Sample], complexity: PatternSet, encoder: Encoder | None
) -> GoalReader:
    """Goals that no playbook lists are a class of their own. All else that is no call only pulls the scores down."""
    names, playbooks = list(catalog.playbooks), catalog.playbooks.values()
    column = {name: index for index, name in enumerate([*names, ""])}
    labels = np.array(
        [column[each.template.playbook] if each.template.tool == GOALS else len(column) for each in samples]
    )
    targets = np.eye(len(column) + 1, len(column), dtype=np.float32)[labels]
    examples, kernel = [example_of(sample, complexity) for sample in samples], KERNEL if encoder else NO_ENCODER[0]
    index = index_examples(examples, encoder, list(kernel.depths))
    fit = HeadFit(index, [example.bag for example in examples], kernel, targets)
    scale = fit_scale(fit.held_out(np.arange(len(samples))), labels, np.ones(len(samples)), PRIOR)
    has = [{step.tool for step in each.steps if not step.when} for each in playbooks]
    needs = [{step.tool for step in each.steps if not (step.supporting or step.when)} for each in playbooks]
    covers = np.array([[needed <= tools for needed in needs] for tools in has], np.float32)
    return GoalReader(plan, names, index, ScaledHead(fit.head(), scale), covers)
