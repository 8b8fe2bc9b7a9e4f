"""FHIR R4: episodes and days as Observations, and the codes that they use."""
