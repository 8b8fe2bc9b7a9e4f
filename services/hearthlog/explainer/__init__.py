"""The explainer service."""
