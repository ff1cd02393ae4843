"""Filing bookmarks: into the user's own folders first, then by topic. docs/bookmarks.md describes it."""
