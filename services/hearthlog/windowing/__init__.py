"""Windowing: turns a home's stale stretch into a window of sensor states."""
