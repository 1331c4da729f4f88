"""Running things: background work, pools of workers, time limits, and users' files."""
