"""The pathfinding lab."""
