"""Training: the rule, the one loop, and the record that it leaves."""
