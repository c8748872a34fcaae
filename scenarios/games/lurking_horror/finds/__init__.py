"""Things lying about the table, and the Favoured One."""
