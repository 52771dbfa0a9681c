"""Every setting of the game. Controls, links, `--set` and the reference all derive from these."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, InstanceOf, PlainSerializer

from engine.limits import (
    MOST_CARDS,
    MOST_DECKS,
    MOST_HELD,
    MOST_JOKERS,
    MOST_RESCUED,
    MOST_SEATS,
    MOST_STAKED,
    MOST_TURNS,
    MOST_USES,
)
from engine.rules import choices
from engine.rules.catalogue import Catalogue, Group, Setting
from engine.rules.countries import COUNTRY, COUNTRY_OR_NONE, NO_COUNTRY, PerCountry, own_amounts
from engine.rules.effects import Effect, Effects
from engine.rules.kinds import (
    CardList,
    FrozenCounts,
    FrozenMap,
    Name,
    Number,
    OneOrPerSeat,
    PerSeat,
    Switch,
    Upsets,
)
from engine.rules.new_countries import NewCountries
from engine.rules.powers import POWERS as EVERY_POWER

DECK, DEAL, CHOICE, TURN, WARS, WINNINGS, ENDING, EFFECTS, NUKES, POWERS = Group
NO_REAL_LIMIT = 1_000_000_000
AS_DICT = PlainSerializer(dict)
AS_DICTS = PlainSerializer(lambda table: {key: dict(each) for key, each in table.items()})
AS_TABLES = PlainSerializer(lambda effects: [effect.parts for effect in effects])
AMOUNTS = {key: power.amounts for key, power in EVERY_POWER.items()}


class Settings(BaseModel):
    """A value for each, whether or not they can be played together. `Rules` sees to that."""

    model_config = ConfigDict(frozen=True, extra="forbid", arbitrary_types_allowed=True)

    # fmt: off
    lowest: Annotated[str, Setting(
        DECK, "Lowest card", choices.RANK, "Lower cards are taken out of the deck.")] = "2"
    highest: Annotated[str, Setting(
        DECK, "Highest card", choices.RANK, "Higher cards are taken out of the deck.")] = "A"
    ace: Annotated[str, Setting(
        DECK, "Aces", choices.ACE, "Whether an ace ranks above a king or below a 2.")] = "high"
    suits: Annotated[int, Setting(
        DECK, "Suits", Number(1, 4),
        "How many of spades, hearts, clubs and diamonds are used, from each deck.")] = 4
    decks: Annotated[int, Setting(
        DECK, "Decks", Number(1, MOST_DECKS), "How many decks are mixed together.")] = 1
    jokers: Annotated[int, Setting(
        DECK, "Jokers", Number(0, MOST_JOKERS),
        "In all. They rank one step above the highest card.")] = 0
    missing: Annotated[tuple[str, ...], Setting(
        DECK, "Missing cards", CardList(choices.CARD, repeats=True),
        "Each takes one card out of the deck. It may name its suit, as in AS.")] = ()

    players: Annotated[int, Setting(
        DEAL, "Players", Number(2, MOST_SEATS),
        "Seats are numbered from 1. Nukes are for up to four.")] = 2
    names: Annotated[tuple[str, ...], Setting(
        DEAL, "Names", PerSeat(Name(), "", "name"),
        "What to call each player. They change no game.")] = ("",) * 2
    deal: Annotated[str, Setting(
        DEAL, "Deal", choices.DEAL,
        "Deal a shuffled deck, or give everyone the same ranks, as in Black against Red.",
    )] = "shuffled"
    head_start: Annotated[int | tuple[int, ...], Setting(
        DEAL, "Head start", OneOrPerSeat(Number(0, MOST_CARDS), 0, "head start"),
        "Extra cards that a player is dealt. One number alone is Player 1's.")] = 0
    head_start_best: Annotated[int | tuple[int, ...], Setting(
        DEAL, "Best cards", OneOrPerSeat(Number(0, 8), 0, "best cards", "numbers of best cards"),
        "How many of the deck's best cards are in a player's share, Player 1 choosing first. One "
        "number alone is Player 1's.")] = 0

    choose_from: Annotated[int, Setting(
        CHOICE, "Cards to choose from", Number(1, MOST_HELD),
        "Each player holds this many, and picks the one to play. 1 for no choice.")] = 1
    refill: Annotated[str, Setting(
        CHOICE, "Draw up", choices.REFILL, "When held cards are made up again.")] = "each_turn"
    showing: Annotated[str, Setting(
        CHOICE, "Cards are shown", choices.SHOWING,
        "One after another, the last winner goes first, and the others see before they choose.",
    )] = "together"
    choosing: Annotated[str | tuple[str, ...], Setting(
        CHOICE, "Way of choosing",
        OneOrPerSeat(choices.CHOOSING, "expert", "way of choosing", "ways of choosing", True),
        "How a player picks held cards, and answers optional rules. The expert learns to win. The "
        "fixed habits accept every rule.")] = "expert"

    maths: Annotated[str, Setting(
        TURN, "Maths War", choices.MATHS,
        "Everyone turns up two cards, or more, and the greatest answer wins.")] = "off"
    cards_up: Annotated[int, Setting(
        TURN, "Cards in an answer", Number(2, 5),
        "How many each player turns up in Maths War.")] = 2
    lowest_wins: Annotated[bool, Setting(
        TURN, "Lowest wins", Switch(), "The lowest card, or answer, is the best.")] = False
    underdog: Annotated[bool, Setting(
        TURN, "Underdog", Switch(), "The lowest rank beats the top rank.")] = False
    upsets: Annotated[tuple[str, ...], Setting(
        TURN, "Upsets", Upsets(choices.CARD),
        "A low card that beats a high one, when that is the best on show.")] = ()
    courts: Annotated[str, Setting(
        TURN, "Picture cards' worth", choices.COURTS,
        "For sums, and for wars as long as the tied card. A high ace is worth one more than a "
        "king, and a joker two.")] = "ten"

    ties: Annotated[str, Setting(
        WARS, "In a tie", choices.TIES, "What happens when the best cards are equal.")] = "war"
    war_down: Annotated[int, Setting(
        WARS, "Cards staked in a war", Number(0, MOST_STAKED),
        "Cards laid in a Big War before the one that decides it.")] = 3
    war_size: Annotated[str, Setting(
        WARS, "Length of a war", choices.WAR_SIZE,
        "A Big War can be as long as the card that tied, grow through the game, or go by a "
        "die.")] = "fixed"
    war_cards: Annotated[tuple[str, ...], Setting(
        WARS, "War cards", CardList(choices.CARD),
        "Cards that always start a Big War among all who are comparing.")] = ()
    small_wars: Annotated[bool, Setting(
        WARS, "Small Wars", Switch(), "Cards one rank apart start a war of one card each.")] = False
    war_joins: Annotated[str, Setting(
        WARS, "Who fights a war", choices.WAR_JOINS, "With three or more players.")] = "tied"
    short_war: Annotated[str, Setting(
        WARS, "Too few cards for a war", choices.SHORT_WAR,
        "What happens when a player can't lay all the cards of a war.")] = "lose"

    pickup: Annotated[str | tuple[str, ...], Setting(
        WINNINGS, "Pick-up order",
        OneOrPerSeat(choices.PICKUP, "random", "pick-up order", one_for_all=True),
        "The order of the won cards. A fixed order can make a game go on for ever.")] = "random"
    won_cards: Annotated[str, Setting(
        WINNINGS, "Won cards go", choices.WON_CARDS, "Where a winner puts the cards.")] = "under"

    goal: Annotated[str, Setting(
        ENDING, "Goal", choices.GOAL,
        "What wins the game. Points are scored by rules of your own.")] = "cards"
    points_to_win: Annotated[int, Setting(
        ENDING, "Points to win", Number(0, NO_REAL_LIMIT, "off"),
        "A game for points ends once someone has this many. 0 to play on.")] = 0
    cards_to_win: Annotated[int, Setting(
        ENDING, "Cards to win", Number(0, NO_REAL_LIMIT, "off"),
        "Once someone has this many, most cards wins. 0 to play for all the cards.")] = 0
    turn_limit: Annotated[int, Setting(
        ENDING, "Turn limit", Number(0, NO_REAL_LIMIT, "off"),
        "After this many turns, most cards wins. 0 for no limit.")] = 0
    wars_to_win: Annotated[int, Setting(
        ENDING, "Wars to win", Number(0, NO_REAL_LIMIT, "off"),
        "The first to win this many wars wins the game. 0 to play for all the cards.")] = 0
    stop_at_first_out: Annotated[bool, Setting(
        ENDING, "Stop when anyone runs out", Switch(),
        "Then most cards wins, so that nobody is left watching.")] = False
    rescue: Annotated[int, Setting(
        ENDING, "Rescue", Number(0, MOST_RESCUED, "off"),
        "A player who runs out is given this many cards by whoever has most. 0 for none.")] = 0
    give_up_after: Annotated[int, Setting(
        ENDING, "Give up after", Number(1, MOST_TURNS),
        "A game still going after this many turns is counted as unfinished.")] = 20_000

    effects: Annotated[tuple[InstanceOf[Effect], ...], AS_TABLES, Setting(
        EFFECTS, "Invented rules", Effects(),
        "Each says when something happens, to whom, and what.")] = ()

    mad: Annotated[bool, Setting(
        NUKES, "Nukes and countries", Switch(), "The rules of M.A.D. Wars.")] = False
    countries: Annotated[tuple[str, ...], Setting(
        NUKES, "Countries", PerSeat(COUNTRY_OR_NONE, NO_COUNTRY, "country", "countries"),
        "Each seat's country. Repeats are allowed.")] = (NO_COUNTRY,) * 2
    styles: Annotated[tuple[str, ...], Setting(
        NUKES, "Styles of play",
        PerSeat(choices.STYLE, choices.DEFAULT_STYLE, "style", one_for_all=True),
        "How each seat decides. One style alone is everyone's.")] = (choices.DEFAULT_STYLE,) * 2
    nukes: Annotated[int, Setting(
        NUKES, "Starting nukes", Number(0, MOST_USES), "Each player starts with these.")] = 3
    radiation: Annotated[str, Setting(
        NUKES, "Radiation", choices.RADIATION,
        "The dose is the nukes missing below the safe level, or the launches that went below it.",
    )] = "deficit"
    radiation_below: Annotated[int, Setting(
        NUKES, "Safe level", Number(0, MOST_USES),
        "Radiation starts below this many nukes.")] = 3
    radiation_every: Annotated[int, Setting(
        NUKES, "Turns between doses", Number(1, MOST_TURNS),
        "Radiation strikes before every Nth turn.")] = 1
    nuke_returns: Annotated[str, Setting(
        NUKES, "A launcher gets back", choices.NUKE_RETURNS,
        "Which of the cards that it laid this turn survive its own nuke.")] = "all"
    ask_order: Annotated[str, Setting(
        NUKES, "Who is asked first", choices.ASK_ORDER,
        "When several players could launch. Those asked later can save their nukes, so a fixed "
        "order favours the last seat.")] = "round"

    usa_every: Annotated[int, Setting(
        POWERS, "USA: turns per new nuke", AMOUNTS["nuke_every"],
        "The USA gains a nuke after every Nth turn. 0 for never.")] = 20
    usa_wars: Annotated[int, Setting(
        POWERS, "USA: wars won per new nuke", AMOUNTS["nuke_wars"],
        "The USA gains a nuke for every Nth war that it wins, at the end of that turn. 0 for "
        "never.")] = 0
    ussr_negations: Annotated[int, Setting(
        POWERS, "USSR: negations", AMOUNTS["negations"],
        "Launches that the USSR may negate, per enemy.")] = 1
    britain_strikes: Annotated[int, Setting(
        POWERS, "Britain: free strikes", AMOUNTS["strikes"],
        "Launches that cost Britain no nuke (Dresden).")] = 1
    france_wilds: Annotated[int, Setting(
        POWERS, "France: wild cards", AMOUNTS["wilds"],
        "Wild jokers, from outside the deck.")] = 2
    japan_kamikazes: Annotated[int, Setting(
        POWERS, "Japan: Kamikaze Wars", AMOUNTS["kamikazes"],
        "Kamikaze Wars that Japan may declare.")] = 2
    italy_below: Annotated[int, Setting(
        POWERS, "Italy: safe level", AMOUNTS["safe_level"],
        "Italy's radiation starts below this many nukes.")] = 2
    new_countries: Annotated[InstanceOf[FrozenMap[str, FrozenCounts]], AS_DICTS, Setting(
        POWERS, "New countries", NewCountries(),
        "Your own, each with any of the powers that the others have.")] = FrozenMap()
    extra_cards: Annotated[FrozenCounts, AS_DICT, Setting(
        POWERS, "Extra cards",
        PerCountry(COUNTRY, AMOUNTS["extra_cards"], own_amounts("extra_cards")),
        "Dealt to a country out of the shared deck.")] = FrozenCounts({"germany": 10})
    extra_nukes: Annotated[FrozenCounts, AS_DICT, Setting(
        POWERS, "Extra nukes",
        PerCountry(COUNTRY, AMOUNTS["extra_nukes"], own_amounts("extra_nukes")),
        "Added to a country's starting nukes.")] = FrozenCounts()
    # fmt: on


SETTINGS = Catalogue(Settings.model_fields)
