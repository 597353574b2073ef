"""What the commands and the page ask of one position: its best play, or its best few guesses.

A host calls `ask`, in hard mode `demand` for each round played, and `offer` for each play that its
tables have. It calls `improve` until that returns 0 or the time is up, and may call `write_answer`
after any step. A play travels as words: its guess, whether it is proven, its worst case, and for
each round the secrets that it finds, and then for each their weight.
"""

from strategy.solver.backend.dialect import entry, kernel, null
from strategy.solver.backend.lanes import wrapping_sum
from strategy.solver.backend.records import Bytes, Ints, Longs
from strategy.solver.kernels.arena import new_longs, record_maker
from strategy.solver.kernels.bounds import new_tolls, weight_of
from strategy.solver.kernels.constants import (
    BY_LIKELY_TOTAL,
    INFINITE,
    NEVER,
    NO_GUESS,
    PLAY_HEAD,
    SMALL,
    UNLIMITED,
    WANTS_HELP,
    WIN,
)
from strategy.solver.kernels.growth import grow_from
from strategy.solver.kernels.guess_queue import list_distinct, next_guess
from strategy.solver.kernels.hard_mode import add_demands
from strategy.solver.kernels.ladder import (
    PROOF_RUNG,
    add_up,
    find_tree,
    is_better,
    new_climb,
    new_play,
    new_task,
    no_play,
    no_task,
    play_of_plan,
    position_like,
    shorten,
    take_rung,
)
from strategy.solver.kernels.layout import Node, Play, Position, Question, Search, Sweep, Task, Toll
from strategy.solver.kernels.memo import demands_key, hashed
from strategy.solver.kernels.ratings import set_tactics
from strategy.solver.kernels.scoring import score_each
from strategy.solver.kernels.search import new_position, open_node, try_guess
from strategy.solver.kernels.splitting import new_node, split
from strategy.solver.kernels.sweeps import lead_sweep, next_sweep

_MOST_ESTIMATES = 32
_ESTIMATED_FROM = 2 * SMALL  # candidates; for fewer, the proof is as quick
_SHARED_FROM = 100  # candidates; for fewer, the proof is over before a thread has started
_new_question, _no_node, _no_sweep = record_maker(Question), null(Node), null(Sweep)


@kernel
def _tolls_with_miss(s: Search, within: int, each_round: int, miss: int) -> Toll:
    amounts = new_longs(s.arena, within + 2)
    for played in range(within + 2):
        amounts[played] = each_round + miss * (played == within)
    return new_tolls(s, amounts, within + 2)


@kernel
def _price_misses(s: Search, position: Position, within: int) -> None:
    """Make a miss cost more than any total. If so high a cost does not fit, note the doubt."""
    question, needed = s.question, position.weight * position.size + 1
    question.miss = min(needed, INFINITE // 4 // max(position.weight, position.size))
    question.fewest_misses = 0 if question.miss < needed else NEVER
    position.toll = _tolls_with_miss(s, within, 1, question.miss)
    question.misses_alone = _tolls_with_miss(s, within, 0, 1)


@kernel
def _is_doubtful(question: Question, play: Play) -> bool:
    """Return whether a tree that misses less may have lost to this play by its total."""
    return (play.cost - play.total) // question.miss > question.fewest_misses


@kernel
def _confirm_misses(s: Search, question: Question) -> None:
    """End the doubt about the best play, if a search for the fewest misses alone finds no fewer."""
    task = question.task
    misses = (task.best.cost - task.best.total) // question.miss
    if not (find_tree(s, task, task.position.rounds, question.misses_alone, misses) or s.stop):
        question.fewest_misses = misses


@entry
def ask(
    s: Search,
    codes: Ints,
    size: int,
    tolls: Longs,
    toll_count: int,
    within: int,
    rounds: int,
    consistent: int,
    top: int,
) -> None:
    """Begin a question about some candidates. A play keeps to the rounds, if any can.

    It pays the least tolls; or it finds the most weight `within` some rounds, and then soonest.
    """
    s.arena.top = s.base
    s.question = question = _new_question(s.arena)
    position = new_position(s, codes, size, UNLIMITED, new_tolls(s, tolls, toll_count))
    position.rounds, question.miss, question.fewest_misses = rounds, 1, NEVER
    if 0 < within < size:
        _price_misses(s, position, within)
    question.task = new_task(s, position, NO_GUESS)
    question.rounds, question.consistent, question.top = position.rounds, consistent, top
    question.known, question.ranking = no_play(), new_play(s, NO_GUESS, 0)
    question.best, question.others = new_climb(s, question.task), new_climb(s, no_task())
    question.is_ranked, question.graded, question.sweep = 0, _no_node(), _no_sweep()


@entry
def demand(s: Search, guess: Bytes, marks: int) -> None:
    """In hard mode, take a round of the history. All candidates must agree with its marks."""
    add_demands(s, s.question.task.position, s.question.task.position, guess, marks)


@kernel
def sizes_key(s: Search) -> int:
    """Return a hash of how many candidates of each weight have each class in the splitter."""
    position, key = s.question.task.position, 0
    for index in range(position.size):
        weight = weight_of(s, position.codes + index, 1)
        key = wrapping_sum(key, hashed(weight << 16 | s.splitter.classes[index]))
    return key


@kernel
def _demands_of_parts(s: Search, guess: int) -> int:
    """Return a hash of what hard mode demands after each score. Up to two candidates need none."""
    top, names, key = s.arena.top, s.namer.own_names, 0
    node = new_node(s, s.question.task.position)
    split(s, node, guess)
    for index in range(node.part_count):
        part = node.parts[index]
        if part.size > 2:
            key = wrapping_sum(key, hashed(demands_key(s, part, names, names)[0] ^ part.codes[0]))
    s.arena.top = top
    return key


@kernel
def _partition_key(s: Search, guess: int) -> int:
    """Return a hash of the parts of a guess, whatever their scores. The win stays apart."""
    position, classes, firsts = s.question.task.position, s.splitter.classes, s.splitter.sizes
    key = _demands_of_parts(s, guess) if s.game.hard_mode and not s.question.consistent else 0
    score_each(s, guess, position.codes, position.size, classes)
    for index in range(position.size):
        if classes[index] != WIN and not firsts[classes[index]]:
            firsts[classes[index]] = index + 1
        key = hashed(key ^ firsts[classes[index]])
    for index in range(position.size):
        firsts[classes[index]] = 0
    return key


@kernel
def _set_keys(s: Search, play: Play) -> None:
    play.partition_key = _partition_key(s, play.guess)
    play.sizes_key = sizes_key(s)


@entry
def offer(s: Search, words: Ints) -> None:
    """Take a play that a table has. The answer is never worse than the best of those."""
    question, play = s.question, new_play(s, words[0], words[2])
    play.is_proven = words[1]
    for at in range(2 * play.worst_case):
        play.found[at] = words[PLAY_HEAD + at]
    add_up(play, question.task.position.toll)
    _set_keys(s, play)
    if not question.known or is_better(play, question.known, question.rounds):
        question.known = play


@kernel
def _ranked_like(question: Question, partition_key: int) -> Play:
    """Return the play in the ranking that has these parts, or none."""
    play = question.ranking.next
    while play and play.partition_key != partition_key:
        play = play.next
    return play


@kernel
def _unrank(question: Question, partition_key: int) -> None:
    before = question.ranking
    while before.next.partition_key != partition_key:
        before = before.next
    before.next = before.next.next


@kernel
def _rank(s: Search, play: Play) -> None:
    """Put a play after all that are as good. Of two with the same parts, only one is kept."""
    question = s.question
    _set_keys(s, play)
    alike = _ranked_like(question, play.partition_key)
    if alike:
        if not (play.is_proven or is_better(play, alike, question.rounds)):
            return
        _unrank(question, play.partition_key)
    before = question.ranking
    while before.next and not is_better(play, before.next, question.rounds):
        before = before.next
    play.next, before.next = before.next, play


@kernel
def _drop_unproven(question: Question) -> None:
    play = question.ranking.next
    while play:
        if not play.is_proven:
            _unrank(question, play.partition_key)
        play = play.next


@kernel
def _task_from(s: Search, opening: int) -> Task:
    whole = s.question.task.position
    return new_task(s, position_like(s, whole, whole.rounds, whole.toll), opening)


@kernel
def _open_guesses(s: Search, width: int, rounds: int) -> Node:
    """Return a node with the question's distinct guesses: all, or those of a beam."""
    whole = s.question.task.position
    set_tactics(s, s.question.consistent, width, BY_LIKELY_TOTAL)
    node = open_node(s, position_like(s, whole, rounds, whole.toll), INFINITE)
    list_distinct(s, node)
    return node


@kernel
def _list_likeliest(s: Search, question: Question) -> None:
    """Give the best rated guesses a task each, to estimate what they cost."""
    count, last = min(question.top, _MOST_ESTIMATES), no_task()
    node = _open_guesses(s, count, UNLIMITED)
    for _ in range(count):
        guess = next_guess(node)
        if guess == NO_GUESS:
            return
        task = _task_from(s, guess)
        if last:
            last.next = task
        else:
            question.others.tasks = task
        last = task


@kernel
def _estimate_others(s: Search, question: Question) -> None:
    if question.others.rungs == 0:
        _list_likeliest(s, question)
    take_rung(s, question.others)
    task = question.others.tasks
    while task and task.best:
        _rank(s, task.best)
        task = task.next


@kernel
def _budget(question: Question) -> int:
    """Return the cost under which a guess is among the top."""
    play, proven = question.ranking.next, 0
    while play:
        proven += play.is_proven
        if proven == question.top:
            return play.cost
        play = play.next
    return INFINITE


@kernel
def _shorten_top(s: Search, question: Question) -> None:
    play = question.ranking.next.next
    for _ in range(1, question.top):
        if not play:
            return
        task = _task_from(s, play.guess)
        task.best, play = play, play.next
        shorten(s, task)
        if not task.best.is_proven:
            task.best.is_proven = 1
            _rank(s, task.best)


@kernel
def _prove_ranking(s: Search, question: Question) -> None:
    """Find the least cost of each guess that may be among the top."""
    node = _open_guesses(s, 0, question.task.position.rounds)
    guess = next_guess(node)
    while guess != NO_GUESS and not s.stop:
        alike = _ranked_like(question, _partition_key(s, guess))
        if not (alike and alike.is_proven) and try_guess(s, node, guess) < node.budget:
            s.plan.size = 0
            grow_from(s, node, 1)
            if not s.stop:
                play = play_of_plan(s, question.task.position.toll)
                play.is_proven = 1
                _rank(s, play)
                node.budget = _budget(question)
        guess = next_guess(node)
    if not s.stop:
        _drop_unproven(question)
        _shorten_top(s, question)


@entry
def improve(s: Search) -> int:
    """Take one step toward the answer, and return whether another is worth taking."""
    question, task = s.question, s.question.task
    if question.known and s.stop:
        return 0
    if task.best and task.best.is_proven:
        if _is_doubtful(question, task.best):
            _confirm_misses(s, question)
        if question.top > 1:
            _prove_ranking(s, question)
        else:
            _drop_unproven(question)
        question.is_ranked = question.top == 1 or not s.stop
        return 0
    if question.sweep:
        lead_sweep(s)
    else:
        take_rung(s, question.best)
    _rank(s, task.best)
    is_estimated = question.top > 1 and task.position.size >= _ESTIMATED_FROM
    if is_estimated and question.others.rungs < PROOF_RUNG and not s.stop:
        _estimate_others(s, question)
    is_large = task.position.size >= _SHARED_FROM and task.best.cost < INFINITE - 1
    fits = task.best.worst_case <= task.position.rounds
    is_open = not (task.best.is_proven or s.stop)
    if question.best.rungs == PROOF_RUNG and is_large and fits and is_open:
        question.sweep = next_sweep(s)
        return WANTS_HELP
    return int(task.best.is_proven or not (s.stop or question.best.rungs > PROOF_RUNG))


@kernel
def write_play(play: Play, words: Ints) -> int:
    """Return how many words it takes."""
    words[0], words[1], words[2] = play.guess, play.is_proven, play.worst_case
    for at in range(2 * play.worst_case):
        words[PLAY_HEAD + at] = play.found[at]
    return PLAY_HEAD + 2 * play.worst_case


@kernel
def _twin_of_known(question: Question) -> Play:
    """Return the ranked play that is the table's own in other names, or none."""
    known, play = question.known, question.ranking.next
    twin = _ranked_like(question, known.partition_key)
    while play and not twin:
        twin, play = play if play.sizes_key == known.sizes_key else twin, play.next
    return twin


@kernel
def play_at(question: Question, rank: int) -> Play:
    """Return a play of the answer, or none. A table's play stands in for a twin that is no better.

    It comes before all that are as good, and is proven if a proven play is no better.
    """
    known, twin, play = question.known, no_play(), question.ranking.next
    if known:
        twin = _twin_of_known(question)
        if play and play.is_proven and not is_better(play, known, question.rounds):
            known.is_proven = 1
        if twin and is_better(twin, known, question.rounds):
            known = twin = no_play()
    while True:
        if play and twin and play.guess == twin.guess:
            play = play.next
        if known and not (play and is_better(play, known, question.rounds)):
            if rank == 0:
                return known
            known = no_play()
        elif rank == 0 or not play:
            return play
        else:
            play = play.next
        rank -= 1


@entry
def write_answer(s: Search, rank: int, words: Ints) -> int:
    """Write the play of a rank, from 0. Return how many words it takes; 0 if there is none."""
    play = play_at(s.question, rank)
    if not play or rank >= s.question.top:
        return 0
    count = write_play(play, words)
    words[1] &= not _is_doubtful(s.question, play)
    return count


@entry
def is_ranked(s: Search) -> int:
    """Return whether it is proven that no guess is missing from the answer, or out of place."""
    question = s.question
    for rank in range(question.top):
        play = play_at(question, rank)
        if not play:
            break
        if _is_doubtful(question, play):
            return 0
    return question.is_ranked
