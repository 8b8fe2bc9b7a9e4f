"""Queues of work between the stages. They never hold the only copy of anything."""
