"""A game with people in some of its seats. It is the kernel's, played again with their answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from engine import Event, Game, InputError, Rules
from engine.batch import Batch, play_batch
from engine.columns import Array
from engine.game import only_game
from engine.limits import MOST_ANSWERS
from engine.orders import KAMIKAZES, PICK, Decision, answered
from pipelines.features.replay.result import QUESTIONS, Replay, Turn

NO = 0
# These may come up after every battle, and are mostly passed by.
ROUTINE = (Decision.LAUNCH_AT_BATTLE, *KAMIKAZES)


@dataclass(frozen=True)
class Question:
    turn: int
    place: int  # among that turn's events
    seat: int
    kind: int  # a `Decision`, `PICK`, or `OFFER` and up
    options: list[int]


@dataclass(frozen=True)
class Sitting:
    rules: Rules
    seed: int
    number: int
    people: tuple[int, ...]  # their seats
    answers: tuple[int, ...] = ()
    watched: int = 0  # the last turn that they have asked to see
    known: Sequence[Turn] = field(default=(), compare=False, repr=False)  # its first turns

    @property
    def orders(self) -> Array:
        return answered(self.number, self.people, self.answers)

    @cached_property
    def batch(self) -> Batch:
        return play_batch(self.rules, self.seed, range(1), record=True, orders=self.orders)

    @cached_property
    def turns(self) -> list[Turn]:
        """The kernel finishes the turn of an open question, so the last may hold its future."""
        return list(Replay(self.batch, None).each_turn(self.known))

    @cached_property
    def questions(self) -> list[Question]:
        questions = []
        for turn in self.turns:
            for place, event in turn.asked:
                seat, value = event.seat or 0, event.count or 0
                if event.kind == "ask":
                    questions.append(Question(turn.number, place, seat, value, []))
                else:
                    questions[-1].options.append(value)
        return questions

    @cached_property
    def taken(self) -> int:
        """How many of the answers the game could take."""
        pairs = enumerate(zip(self.questions, self.answers, strict=False))
        misfits = (place for place, (asked, answer) in pairs if answer not in asked.options)
        return next(misfits, min(len(self.questions), len(self.answers)))

    @property
    def unanswered(self) -> Question | None:
        return self.questions[-1] if len(self.questions) > self.taken else None

    @cached_property
    def turn(self) -> int:
        """The one on show. A turn that opens with a pick follows the last without being called."""
        earliest = self.questions[self.taken - 1].turn if self.taken else 0
        turn, coming = min(max(self.watched, earliest), len(self.turns) - 1), self.unanswered
        return coming.turn if coming and coming.turn == turn + 1 and self.opens(coming) else turn

    @property
    def question(self) -> Question | None:
        """The one that is being put now."""
        return self.unanswered if self.unanswered and self.unanswered.turn == self.turn else None

    @property
    def ending(self) -> Game | None:
        is_over = not self.unanswered and self.turn == len(self.turns) - 1
        return only_game(self.batch) if is_over else None

    def before(self, question: Question) -> list[Event]:
        return self.turns[question.turn].events[: question.place]

    def opens(self, question: Question) -> bool:
        kinds = {event.kind for event in self.before(question)}
        return question.kind == PICK and "compare" not in kinds

    def after(self, earlier: "Sitting") -> "Sitting":
        """The same, but spared reading the turns that it shares with one that has been read."""
        if replace(earlier, answers=self.answers, watched=self.watched) != self:
            return self
        pairs = enumerate(zip(self.answers, earlier.answers[: earlier.taken], strict=False))
        shared = min(len(self.answers), earlier.taken)
        shared = next((place for place, (ours, theirs) in pairs if ours != theirs), shared)
        parting = earlier.questions[shared].turn if earlier.questions[shared:] else -1
        return replace(self, known=earlier.turns[:parting])

    def at(self, turn: int, answers: Sequence[int] | None = None) -> "Sitting":
        answers = self.answers if answers is None else tuple(answers)
        return replace(self, answers=answers, watched=turn, known=()).after(self)

    def answering(self, answer: int) -> "Sitting":
        """Passing by a routine question leads straight on to the next turn, if nothing follows."""
        if len(self.answers) == MOST_ANSWERS:
            raise InputError(f"A game can hold {MOST_ANSWERS:,} decisions, and this one is full.")
        asked, then = self.questions[-1], self.at(self.turn, (*self.answers, answer))
        sequel = {event.kind for event in then.turns[asked.turn].events[asked.place :]}
        is_quiet = asked.kind in ROUTINE and answer == NO and sequel <= {*QUESTIONS, "pick_up"}
        return then.at(asked.turn + 1) if is_quiet else then

    def run_on(self) -> "Sitting":
        """To the next question that isn't routine, or to the end."""
        passes = (*self.answers, *[NO] * MOST_ANSWERS)[:MOST_ANSWERS]
        coming = self.at(self.turn, passes).questions[self.taken :]
        passed = next((n for n, each in enumerate(coming) if each.kind not in ROUTINE), len(coming))
        then = self.at(self.turn, passes[: self.taken + passed])
        return then.at(len(then.turns))

    def next_war(self) -> "Sitting":
        wars = (turn.number for turn in self.turns[self.turn + 1 :] if turn.chain)
        return self.at(next(wars, len(self.turns)))

    def back_to(self, question: int) -> "Sitting":
        return self.at(self.questions[question].turn, self.answers[:question])

    def undone(self) -> "Sitting":
        """Back a turn, or else without the last answer."""
        earlier = self.at(max(0, self.turn - 1))
        return self.back_to(self.taken - 1) if earlier.turn == self.turn and self.taken else earlier
