from collections import Counter
from itertools import islice, repeat
from random import Random

from lenient_core.repair.actions import FRAGMENT_ACTIONS, carry_out
from lenient_core.repair.proposals import Site
from lenient_core.repair.splice import spliced
from lenient_core.syntax.lexer import lex
from training.noise.seeding import mutants


def seeded(source, seed, count):
    return list(islice(mutants(repeat(lex(source)), Random(seed)), count))


def test_the_same_seed_gives_the_same_mistakes(source):
    first, again, other = ([m.tokens.source() for m in seeded(source, seed, 30)] for seed in (1, 1, 2))
    assert first == again != other


def test_the_label_of_a_mistake_undoes_it(source):
    undone = Counter()
    for mutant in seeded(source, 0, 1500):
        (index, action), *others = mutant.undo
        # Names and types are guessed, and a lost closer may hide a second flaw.
        if others or action in ("", "name", "type", "insert ()", "insert )", "respell"):
            continue
        proposals = carry_out(Site(mutant.tokens, mutant.failure), index, action, 0.0)
        results = [spliced(mutant.tokens, proposal.splices[0]) for proposal in proposals]
        undone[action, any(result and result[0].texts == mutant.original.texts for result in results)] += 1
    assert {action for action, _ in undone} <= set(FRAGMENT_ACTIONS)
    assert len({action for action, worked in undone if worked}) > 25
    assert sum(count for (_, worked), count in undone.items() if not worked) < 0.02 * undone.total()
