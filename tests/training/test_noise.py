from collections import Counter
from contextlib import suppress
from itertools import cycle, islice, repeat
from random import Random

from lenient_core.repair.actions import FRAGMENT_ACTIONS, carry_out
from lenient_core.repair.proposals import Site
from lenient_core.repair.splice import spliced
from lenient_core.syntax.lexer import lex
from training.noise.mistakes import MISTAKES
from training.noise.sample import NoPlace, Sample
from training.noise.seeding import mutants
from training.noise.unfinished import cut_line

GUESSED = ("", "name", "type", "value", "unfinished", "respell", "insert ()", "insert while")
# The places that the usual source has none of.
RARE = """\
class Rare {
    static int rare(int[] marks, char sign) {
        int[] copy = new int[5000];
        do {
            sign = (char) (2 * (sign + '0'));
        } while (sign > 1 && sign < 9);
        switch (sign) {
            case 1:
                show("sign " + sign);
        }
        switch (sign) {
            case 2 -> {
                sign += rare(marks, sign);
                sign++;
            }
        }
        if (sign > 2) {
            show(copy);
            show(marks);
        } else
            return 1;
        if (valid(sign)) {
        }
        for (int mark : marks)
            show(mark);
        while (sign > 3)
            sign--;
        return sign + 1;
    }
}
"""


def seeded(source, seed, count):
    return list(islice(mutants(repeat(lex(source)), Random(seed)), count))


def test_the_same_seed_gives_the_same_mistakes(source):
    first, again, other = ([m.tokens.source() for m in seeded(source, seed, 30)] for seed in (1, 1, 2))
    assert first == again != other


def undoes(mutant, index, action):
    proposals = carry_out(Site(mutant.tokens, mutant.failure), index, action, 0.0)
    results = [spliced(mutant.tokens, proposal.splices[0]) for proposal in proposals]
    return any(result and result[0].texts == mutant.original.texts for result in results)


def test_the_label_of_a_mistake_undoes_it(source):
    undone = Counter()
    for mutant in seeded(source, 0, 1500):
        (index, action), *others = mutant.undo
        # What is guessed need not be the author's, and a line may have lost more than its first closer.
        if not others and action not in GUESSED and len(mutant.original) - len(mutant.tokens) < 2:
            undone[action, undoes(mutant, index, action)] += 1
    assert {action for action, _ in undone} <= set(FRAGMENT_ACTIONS)
    assert len({action for action, worked in undone if worked}) > 25
    assert sum(count for (_, worked), count in undone.items() if not worked) < 0.02 * undone.total()


def test_every_mistake_breaks_some_text(source):
    def breaks(mistake):
        texts = islice(cycle([lex(source), lex(RARE)]), 40)
        return any(mutants(texts, Random(0), {mistake: 1}))

    assert [mistake for mistake in MISTAKES if not breaks(mistake)] == []


def test_a_cut_line_is_unfinished_unless_closing_signs_complete_it():
    text = "class A {\n    void f() {\n        int n = g(a + b) + c;\n    }\n}\n"
    sample, labels = Sample(lex(text), Random(0)), {}
    for _ in range(500):
        with suppress(NoPlace):
            (flaw,) = cut_line(sample)
            line = spliced(sample.tokens, flaw.splice)[0].source().splitlines()[2]
            labels[line.replace(" ", "")] = flaw.action
    assert labels["intn=g(a+"] == labels["intn=g(a+)"] == labels["intn="] == "unfinished"
    assert labels["intn=g(a"] == "insert )"
    assert labels["intn=g(a)"] == "insert ;"
