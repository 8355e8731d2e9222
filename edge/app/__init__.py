"""The composition root, its lifespan, and catalog reloading."""
