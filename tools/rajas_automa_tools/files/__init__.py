"""What both playing and syncing read: text, a deck, a game, and the saves on this computer."""
