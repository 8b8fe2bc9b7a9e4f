"""Made-up homes and their days, for the demo, tests and load generators."""
