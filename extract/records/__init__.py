"""The hobby's records in one file: rosters, surveys, openings, lists, tables, articles and names."""
