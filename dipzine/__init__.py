"""An archive pipeline for postal Diplomacy zines."""
