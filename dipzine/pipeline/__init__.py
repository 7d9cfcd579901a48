"""The stages of an ingest, a module each. `run.py` lists them in order."""
