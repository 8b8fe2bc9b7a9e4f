"""What the stages of the pipeline share: their messages, and each home's recogniser."""
