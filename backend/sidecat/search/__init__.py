"""From a list of search results to their topics, their groups and the tree that the sidebar draws."""
