"""Fit a router to a catalogue. This runs in a process of its own, so serving never holds its memory."""
