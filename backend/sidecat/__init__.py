"""Sidecat: a topic tree beside your search results, sorted on your own machine."""

__version__ = "0.1.0"
