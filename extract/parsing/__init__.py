"""What every reader of an issue shares: its text as one flow, the words of reports, and the slips in them."""
