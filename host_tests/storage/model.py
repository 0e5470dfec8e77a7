"""A device beside a model of what its history must hold."""

from dataclasses import dataclass

from rajas_automa.rules.game import RESULTS
from storage.devices import OURS, THEIRS, Device


@dataclass(frozen=True, eq=False)
class Event:
    """The model has no numbers. It knows only which events each one has seen."""

    game: tuple
    kind: str
    value: object
    seen: frozenset


def outcome(game):
    view = game.view()
    return (game.undos, view.round, view.fame, view.money), view.result


def mended(played):
    yours = [played.your_fame, played.your_money]
    return dict(result=played.result, withdrawn=played.withdrawn, yours=yours, date=played.date)


class Modelled(Device):
    def __init__(self, folder, chance):
        super().__init__(folder)
        self.chance, self.events = chance, frozenset()

    def note(self, game, kind, value):
        seen = frozenset(event for event in self.events if event.game == game)
        self.events |= {Event(game, kind, value, seen)}

    def has(self, game, *kinds):
        return [event for event in self.events if event.game == game and event.kind in kinds]

    def answer(self, answer):
        before = outcome(self.game)
        self.press(answer)
        if before[1]:
            self.note(self.key, "undone", before)
        elif answer in RESULTS:
            self.note(self.key, "pressed", outcome(self.game))
            assert (self.games()[0][:2], self.results()[0]) == (self.key, answer)

    def play(self):
        if not self.game or self.chance.random() < 0.3:
            self.start(self.chance.randrange(2))
        for _ in range(self.chance.randint(1, 4)):
            offered = [a for a in self.game.offered() if a in ("done", "you-crossed", *RESULTS)]
            if offered or self.chance.random() < 0.4:
                undo = ["undo"] * bool(self.game.given)
                self.answer(self.chance.choice(offered * 3 + undo))

    def mend_one(self):
        values = dict(result=RESULTS, withdrawn=(False, True), date=("2027-01-01", "2027-02-02"))
        values["yours"] = [[self.chance.randrange(200), 70]] * 2 + [[None, None]]
        if listed := self.games():
            back, kind = self.chance.randrange(len(listed)), self.chance.choice(sorted(values))
            if (value := self.chance.choice(values[kind])) != mended(listed[back])[kind]:
                self.mend(back, **{kind: value}).note(listed[back][:2], kind, value)
                assert mended(self.games()[back]) == mended(listed[back]) | {kind: value}

    def finds_an_ending(self):
        """As it wakes."""
        if not (self.game and self.game.view().result):
            return False
        had = [event.value for event in self.has(self.key, "pressed", "found")]
        undos = max([ending.value[0][0] for ending in self.standing(self.key)], default=0)
        if is_new := outcome(self.game) not in had and self.game.undos >= undos:
            self.note(self.key, "found", outcome(self.game))
        return is_new

    def load(self, backup):
        before = list(self.history.changes())
        added = self.open_copy(backup).finds_an_ending()
        after = list(self.history.changes())
        assert (after[: len(before)], len(after)) == (before, len(before) + added)

    def join(self, backup, events):
        self.restore(backup, self.chance.choice([OURS, THEIRS])).events |= events
        self.finds_an_ending()

    def standing(self, game):
        undone = self.has(game, "undone")
        return [
            ending
            for ending in self.has(game, "pressed", "found")
            if not any(
                undo.value == ending.value and (ending in undo.seen or ending.kind == "found")
                for undo in undone
            )
        ]

    def check(self):
        listed = {played[:2]: played for played in self.games()}
        assert len(listed) == len(self.games()), "a game is doubled"
        assert listed.keys() == {event.game for event in self.events if self.standing(event.game)}
        for game, played in listed.items():
            endings = [one for one in self.standing(game) if one.value[0] == played[3:7]]
            assert endings, "an ending counts that was undone"
            for kind, value in mended(played).items():
                mends = self.has(game, kind)
                last = [one for one in mends if not any(one in other.seen for other in mends)]
                ended_since = any(one in ending.seen for one in last for ending in endings)
                if last and (kind == "date" or not ended_since):
                    assert value in [one.value for one in last], "a mend is lost"
                elif kind == "result" and not mends:
                    assert value in [ending.value[1] for ending in endings]
