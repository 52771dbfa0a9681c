"""Starting the server, who may reach it, and what it answers besides the pages."""
