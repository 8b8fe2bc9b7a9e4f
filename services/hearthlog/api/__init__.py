"""The api: reads and administration."""
