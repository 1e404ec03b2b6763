"""What the ink of each line could say."""
