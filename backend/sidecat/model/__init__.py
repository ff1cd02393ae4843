"""Encoders, the heads that read their vectors, and the files of both."""
