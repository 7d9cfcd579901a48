"""What an issue's pages and its file's name say of its title, number, date and editor."""
