"""Sentence encoders, and the caches that keep them from being loaded."""
