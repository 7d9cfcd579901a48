"""How each kind of answer is shown on the terminal."""
