"""Help with browsing: what a page is about, its best links, the reader's interests and bookmarks."""
