"""Planning and learning: what they find, which is a bot, and how they are told and drawn step by step."""
