"""The `summary` method, after Dhekane and Ploetz: a span in words, matched to activities in words."""
