"""The board, orders and rules of Diplomacy, and their resolution."""
