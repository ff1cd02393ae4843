"""Reading text and tables as people save them, for the workbench and for bookmarks."""
