"""The compiled game. Seats count from 0 here, and a card is its rank.

Every function takes the one `Game` record, and rules are data in it, so nothing is compiled twice.
"""
