"""Embedding: gives a vector to each text that a window needs."""
