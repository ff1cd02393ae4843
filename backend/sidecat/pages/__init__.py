"""The page assistant: what the page being read is about."""
