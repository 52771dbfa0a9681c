"""The compiled game. Seats count from 0 here, and a card is its rank, plus its suit in `SUIT_BITS`.

Every function takes the one `GameState`, and rules are data in it, so nothing is compiled twice.
`encoding.py` fills it in, `play.py` runs games, and `turn.py` is the general code for a turn.
"""
