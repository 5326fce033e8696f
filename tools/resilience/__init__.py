"""Trials of the packaged service: kills, freezes, outages, a small heap and a long soak."""
