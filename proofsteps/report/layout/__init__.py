"""How a user's text and its places are shown, so that the text can do nothing but show."""
