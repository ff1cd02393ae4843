"""The pages that the user has read."""
