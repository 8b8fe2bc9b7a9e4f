"""Explainer: the only service that calls an LLM, and only for tenants that have turned that on."""
