"""Metrics: measures the queues and the fleet, from outside the workers."""
