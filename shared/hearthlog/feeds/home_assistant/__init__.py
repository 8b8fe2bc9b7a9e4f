"""Home Assistant, through its WebSocket and REST APIs."""
