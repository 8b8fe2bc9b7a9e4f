"""Recognition and explanation by an LLM: what it is told, what it may say, and what that costs."""
