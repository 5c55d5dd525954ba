"""Field trials: the city's AI at random places. See docs/city/field-trials.md."""
