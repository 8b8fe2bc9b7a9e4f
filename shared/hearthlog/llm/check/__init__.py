"""The deterministic check that stands between an LLM's words and a reader."""
