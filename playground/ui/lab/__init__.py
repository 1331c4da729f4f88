"""The balance lab on screen: its page, and the live estimate in a game's dashboard."""
