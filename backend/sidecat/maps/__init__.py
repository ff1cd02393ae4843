"""Pictures to find one's way by: a map of many pages, and a ring of one page's words."""
