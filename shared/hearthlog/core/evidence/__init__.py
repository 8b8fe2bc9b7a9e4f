"""The `evidence` method: an encoder says what each sensor is, and arithmetic does the rest."""
