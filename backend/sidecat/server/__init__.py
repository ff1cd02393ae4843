"""The daemon: the only package that knows HTTP."""
