"""The compiled game. Seats count from 0 here, and a card is its rank.

Every function takes the one `Game` record, and rules are data in it, so nothing is compiled twice.
`play.py` runs games, and `turn.py` is the general code for a turn. `duel.py` and `melee.py` are
lanes: quicker ways to play the commonest turns, which leave all others to the general code.
"""
