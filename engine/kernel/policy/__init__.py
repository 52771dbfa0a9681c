"""Picking held cards and answering optional effects, by a `Policy`: a weight for each feature.

The habits are policies too. Features are whole numbers, so every machine gives the same sums, and
are made only of what a player at the table can see.
"""
