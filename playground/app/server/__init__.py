"""The served app: which page an address opens, and how it finds its game again."""
