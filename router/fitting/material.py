"""A catalogue's examples as templates, and how each of its tools will be read."""

from dataclasses import replace

from ..arguments.plan import plan_tool
from ..catalog.model import PLACEHOLDER, Catalog
from ..catalog.pools import Pools
from ..catalog.samples import Template, bare_template, template_of
from ..goals import GOALS
from .made_up import described_templates, made_up_templates

MADE_UP_EXAMPLES = 4000


class Material:
    def __init__(self, catalog: Catalog) -> None:
        self.pools = Pools(catalog.pools)
        self.by_class = by_class = _written_templates(catalog, self.pools)
        self.written = [template for group in by_class.values() for template in group]
        tools = enumerate(catalog.tools.items())
        self.plans = {name: plan_tool(tool, index, by_class[name]) for index, (name, tool) in tools}
        self.made_up = made_up_templates(list(self.plans.values()), MADE_UP_EXAMPLES)
        self.made_up += [template for plan in self.plans.values() for template in described_templates(plan)]


def _written_templates(catalog: Catalog, pools: Pools) -> dict[str, list[Template]]:
    written = {}
    for name, tool in catalog.tools.items():
        labelled = any(each.arguments or PLACEHOLDER.search(each.text) for each in tool.examples if not each.is_learned)
        written[name] = [template_of(example, tool, pools, labelled=labelled) for example in tool.examples]
    for kind, texts in catalog.not_calls.items():
        written[f"§{kind}"] = [bare_template(text, f"§{kind}") for text in texts]
    for name, playbook in catalog.playbooks.items():
        written[GOALS] += [replace(bare_template(text, GOALS), playbook=name) for text in playbook.examples]
    return written
