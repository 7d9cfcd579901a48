"""The stages of an ingest, a module each. `run.py` runs them, and `stages.py` lists those that follow the OCR."""
