"""The task queue, triggers and schedules."""
