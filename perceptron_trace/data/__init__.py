"""Data: checked data sets, the built-in ones, generators and files."""
