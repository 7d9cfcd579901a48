"""Opens each format of file, and reads the text that needs no OCR."""
