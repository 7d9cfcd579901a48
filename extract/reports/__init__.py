"""Game reports, and what is printed round them: headings, notes, endings and corrections."""
