"""Starting and using Spark."""
