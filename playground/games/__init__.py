"""The built-in games. They are alike inside, and none imports another."""
