"""The debugger: a cursor on a run, the commands that move it, and a shell to type them in."""
