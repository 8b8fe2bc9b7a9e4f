"""Scores recognisers on labelled homes, with the code that the service runs."""
