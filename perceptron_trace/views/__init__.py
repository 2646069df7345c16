"""Views: everything that a person reads or sees. They take a run and return text."""
