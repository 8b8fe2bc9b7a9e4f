"""What every service process needs: settings, logs, metrics, probes and the worker loop."""
