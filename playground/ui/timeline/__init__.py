"""The timeline, its lines, and a task's banner."""
