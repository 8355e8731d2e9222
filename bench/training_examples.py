"""Collects mtrouter's training examples. Baselines are fitted on them, and the workload excludes them."""

from ..edge.config.schema import ResolvedSettings
from ..edge.tools.catalog_loader import load_site_catalog
from ..router.catalog.samples import Filler
from ..router.fitted import Fitted
from ..router.fitting.material import Material
from ..router.goals import GOALS

Examples = list[tuple[str, str]]  # (text, label); a label is a tool name or a no-call class


def collect_training_examples(settings: ResolvedSettings, fitted: Fitted) -> Examples:
    """Returns the classifier's examples and, if the encoder is fine-tuned, those of the catalog's `training` files."""
    if fitted.catalog.tuning is None:
        return fitted.samples
    training_catalog = load_site_catalog(settings, for_training=True)
    served_template_keys = {template.key for template in Material(fitted.catalog).written}
    templates = Material(training_catalog).written
    filler = Filler(training_catalog, templates)
    labels = {GOALS: "goals", **{name: name for name in training_catalog.tools}}
    return fitted.samples + [
        (filler.first_filling(template).text.clean, labels.get(template.tool, "unrelated"))
        for template in templates
        if template.key not in served_template_keys
    ]
