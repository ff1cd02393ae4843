"""The models that users train: their parts, and their file format."""
