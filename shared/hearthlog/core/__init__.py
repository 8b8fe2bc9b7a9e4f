"""The pure core: no database, queue, network, clock or model is touched here."""
