"""The bots' controls: hint, why, one move and autoplay."""
