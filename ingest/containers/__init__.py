"""Files that hold other files: ZIP, e-mail, mailboxes and PDF portfolios."""
