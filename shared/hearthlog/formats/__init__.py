"""Files in and out: homes, events, spans and timelines."""
