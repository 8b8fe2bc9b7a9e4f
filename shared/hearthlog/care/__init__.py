"""What a carer acts on: days, routine and alerts. Pure, like the core."""
