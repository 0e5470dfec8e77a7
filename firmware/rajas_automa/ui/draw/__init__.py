"""How a screen looks. Nothing here changes a game, or knows which page is open."""
