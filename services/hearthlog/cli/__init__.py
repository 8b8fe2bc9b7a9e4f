"""The `hearthlog` command. Only here are the services wired together."""
