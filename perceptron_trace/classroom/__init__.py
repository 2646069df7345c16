"""The classroom: exercises, worksheets and marking."""
