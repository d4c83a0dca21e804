"""Star Wars D6: bursts, suppressive fire, spraying, heat and ammunition."""
