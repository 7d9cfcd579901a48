"""Turns characters placed on a page into lines, for OCR and for typeset PDFs alike."""
