"""Turn a goal into steps, using playbooks, cached plans and the upstream model."""
