"""Trains the section classifier and the tagger of fields, on issues that a grammar of our own makes up."""
