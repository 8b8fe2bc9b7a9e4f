"""Classifier: decodes windows, and writes timelines."""
