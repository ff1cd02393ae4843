"""Setting up, starting and finding the daemon. Nothing here imports anything heavy."""
