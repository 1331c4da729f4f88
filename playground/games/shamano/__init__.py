"""Shamano: a tribal card battle. Play your last card, or be the last one standing."""
