"""The balance lab's page."""
