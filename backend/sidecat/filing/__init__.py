"""Texts in; topics, kinds and the user's corrections out. Every feature files through the Filer."""
