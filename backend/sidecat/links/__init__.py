"""Which of a page's links a reader will want."""
