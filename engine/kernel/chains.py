"""Counting chains. They form a tree, in which a chain's children are one war longer."""

from typing import Annotated

from engine.kernel.codes import War
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import allocator, select
from engine.kernel.compiler.structs import Byte, Int32, Struct
from engine.kernel.state import GameState

NO_CHAIN = 0  # the root


class ChainNode(Struct):
    children: Annotated[list[int], 3]  # by war
    parent: Int32
    war: Byte
    is_hunted: bool
    times: int
    games: int  # in which it occurred
    first_game: int
    latest_game: int


new_node = allocator(ChainNode)


@inline
def count_chain(game: GameState, tree: list[ChainNode]) -> None:
    """The chain of the turn just played."""
    index = NO_CHAIN
    for place in range(game.chain_length):
        war = game.chain[place]
        index = longer_chain(game, tree, index, war)
        game.tally.small_wars += war == War.SMALL
        game.tally.big_wars += war == War.BIG
        game.tally.kamikaze_wars += war == War.KAMIKAZE
    count_occurrence(game, tree, index)


@inline
def count_occurrence(game: GameState, tree: list[ChainNode], index: int) -> None:
    node = tree[index]
    if node.times == 0:
        node.first_game, node.games, node.latest_game = game.number, 1, game.number
        node.is_hunted = has_the_hunted_chain(game)
    node.games += node.latest_game != game.number
    node.times += 1
    node.latest_game = game.number
    game.tally.last_chain = index
    is_longest = game.chain_length > game.longest_chain_length
    game.tally.longest_chain = select(is_longest, index, game.tally.longest_chain)
    game.longest_chain_length = max(game.longest_chain_length, game.chain_length)
    if node.is_hunted:
        note_sighting(game)


@noinline
def has_the_hunted_chain(game: GameState) -> bool:
    hunt = game.hunt
    for start in range(game.chain_length - hunt.length + 1):
        matched = 0
        while matched < hunt.length and game.chain[start + matched] == hunt.chain[matched]:
            matched += 1
        if 0 < matched == hunt.length:
            return True
    return False


@helper
def note_sighting(game: GameState) -> None:
    hunt = game.hunt
    if hunt.games == 0:
        hunt.first_game = game.number
    hunt.games += hunt.games == 0 or hunt.latest_game != game.number
    hunt.latest_game = game.number


@inline
def longer_chain(game: GameState, tree: list[ChainNode], index: int, war: int) -> int:
    if tree[index].children[war] == NO_CHAIN:
        grow(game, tree, index, war)
    return tree[index].children[war]


@noinline
def grow(game: GameState, tree: list[ChainNode], index: int, war: int) -> None:
    if game.chain_nodes == len(tree):
        game.out_of_room = True
    else:
        tree[index].children[war] = add_node(game, tree, index, war)


@helper
def add_node(game: GameState, tree: list[ChainNode], parent: int, war: int) -> int:
    """Returns its place."""
    tree[game.chain_nodes] = new_node()
    tree[game.chain_nodes].parent, tree[game.chain_nodes].war = parent, war
    game.chain_nodes += 1
    return game.chain_nodes - 1
