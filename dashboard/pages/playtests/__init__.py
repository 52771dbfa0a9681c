"""Playtests: games really played, against the simulation, and the pace that fits them."""

from dashboard.pages.playtests import entering, keeping, reading
from dashboard.pages.playtests.earlier_rules import EARLIER, ask_which_were_played, earlier_rules
from dashboard.pages.playtests.state import ANSWERS, LOG, NAME, answers, variants_to_name
from dashboard.results import remembered, store
from dashboard.state.params import FOCUS, SEED, THINK, current_pace
from dashboard.state.session import session, undoable
from dashboard.streamlit_internals import Container
from dashboard.widgets import display
from dashboard.widgets.assumptions import set_own_pace
from dashboard.widgets.controls import action
from dashboard.widgets.downloads import made_from
from dashboard.widgets.focus import focus, focus_control
from dashboard.widgets.jobs import stoppable
from engine import Variant
from engine.words import count, quoted
from pipelines.features.playtests import findings, sample
from pipelines.features.playtests.exhibits import playtest_table, real_on_simulated, real_winners
from pipelines.features.playtests.playtest import Playtest, playtest
from pipelines.features.playtests.questions import AmbiguityError
from pipelines.features.playtests.storage import keep_pace, kept_pace
from pipelines.stats.pace import Pace

PARAMS = (FOCUS, LOG, NAME, EARLIER, *ANSWERS.values())
FLAWS_IN_VIEW = 3  # the rest are further down


def render() -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus()
    with controls:
        focus_control(slot)
        entering.log_controls()
        entering.file_control()
        if is_theirs():
            reading.reading_controls(variant)
            keeping.save_controls(variant)
        keeping.saved_logs()
        keeping.offer_to_forget_the_pace()
    with answer, display.explaining():
        try:
            if earlier := earlier_rules(variant):
                ask_which_were_played(earlier, variant)
            elif found := checked(variant):
                their_answer(found, variant) if is_theirs() else sample_answer(found, variant)
                details(found, variant, slot - 1, detail)
        except AmbiguityError as error:
            display.answer("Playtests", error.question.text, *filter(None, [error.question.hint]))
            entering.answer_buttons(error.question)
            offer_other_rules(variant)


def is_theirs() -> bool:
    return bool(LOG.value.strip())


def checked(variant: Variant) -> Playtest | None:
    if is_theirs():
        text, given = LOG.value, answers()
    else:
        text, given = remembered(("sample log", variant), lambda: sample.sample_log(variant)), {}
    others = variants_to_name()
    question = ("playtest", text, variant, *given.items(), others, seed := SEED.value)
    return stoppable("Playing", question, lambda: playtest(text, variant, given, others, seed))


def sample_answer(found: Playtest, variant: Variant) -> None:
    display.answer(
        "Playtests · A sample log",
        "Time a few real games, and find the pace that your table plays at.",
        findings.of_the_sample(found),
    )
    offer_the_card(variant)


def their_answer(found: Playtest, variant: Variant) -> None:
    usual = [findings.on_the_usual_pace(found, current_pace())] if found.is_believable else []
    display.answer("Playtests", findings.headline(found), *usual, *findings.remarks(found))
    offer_other_rules(variant)
    if found.is_believable:
        pace_button(found, variant)
    display.notice(*findings.first_flaws(found, FLAWS_IN_VIEW))
    if found.question:
        display.notice(found.question.text)
        entering.answer_buttons(found.question)


def use_rules(played: Variant) -> None:
    FOCUS.set(session().variant_set.include(played))


def offer_other_rules(variant: Variant) -> None:
    """These may be an experiment left over from Compare, which would give a wrong pace."""
    if variant.changes().keys() - {"names"}:
        plain = Variant.preset(variant.base)
        display.note(f"The pace is right only if you played {variant.name}.")
        action(f"We played plain {plain.name}", "swap_horiz", use_rules, plain)
    offer_the_card(variant)


def offer_the_card(variant: Variant) -> None:
    option = session().results.get("card")
    # Under a new pace House rules makes other rules of the same name, which weren't played.
    if option and (card := option.variant).name != variant.name:
        made = f"{quoted(card.name)}, for {card.rules.players} players"
        display.note(f"The last card in House rules was {made}: {option.gist}")
        action("We played by that card", "style", use_rules, card)


def pace_button(found: Playtest, variant: Variant) -> None:
    pace = Pace.of_turn(findings.pace_shown(found))
    # The fit scales the time for sums with the rest, so a time set apart would undo it.
    think = None if found.has_sums else THINK.value

    def use() -> None:
        was, log = kept_pace(home := store().home), keeping.keep_the_log(variant)
        with undoable(lambda: keep_pace(home, was)) as said:
            keep_pace(home, pace)
            set_own_pace(pace)
            THINK.set(think)
            said.append(f"Every page and report now takes {pace.turn:g} seconds a turn.")
            instead = f", in place of {was.turn:g}" if was and was != pace else ""
            said.append(f"New visits start at it{instead}. Other tabs and links keep theirs.")
            said.append(f"The log is saved as {quoted(log)}.")

    if current_pace() == pace.thinking(think):
        display.notice("This is the pace on every page.", kind="good")
    else:
        action("Use this pace everywhere", "timer", use, type="primary")


def details(found: Playtest, variant: Variant, colour: int, place: Container) -> None:
    log = count(found.games, "real game" if is_theirs() else "sample game")
    log += f" ({NAME.value})" if is_theirs() and NAME.value else ""
    made = made_from(f"{log}, against games simulated at {findings.fitted(found)}", variant)
    with place:
        with display.side_by_side("playtest"):
            display.chart(
                real_on_simulated(*found.minutes, "minutes", colour), "real-minutes", made
            )
            if found.turns:
                display.chart(real_on_simulated(*found.turns, "turns", colour), "real-turns", made)
            if found.winners:
                display.chart(real_winners(found.winners, colour), "real-winners", made)
            display.table(playtest_table(found), titled=True)
        display.section("What this log can show")
        display.bullets(findings.limits(found))
        if is_theirs():
            display.section("How the log was read")
            all_flaws = found.flaws if len(found.flaws) > FLAWS_IN_VIEW else ()
            display.bullets([*findings.what_was_read(found), *map(str, all_flaws)])
