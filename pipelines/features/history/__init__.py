"""A saved variant's versions: their measures, what each step did, and their playtests."""
