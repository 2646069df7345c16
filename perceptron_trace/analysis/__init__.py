"""Analysis: what can be read off a run, or proved about the data."""
