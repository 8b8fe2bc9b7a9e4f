"""The SQL store: the only copy of everything. Callers own the transactions."""
