"""Opening anyone's tree: telling its format, replaying it, and finding the rules that it fits."""

import re
from collections.abc import Callable
from typing import NamedTuple

from strategy.command_lines import rules_options
from strategy.errors import InputError, LimitError, RulesError, StrategyError
from strategy.files import StrPath, attempting
from strategy.formats import contest, json_tree, marked_paths, paths
from strategy.formats.draft import GUESS_WORDS_HINT, Draft, UnknownFormat
from strategy.game.feedback import FEEDBACKS
from strategy.game.objectives import Figures
from strategy.game.rules import Rules, named_game
from strategy.parsing.text import decode
from strategy.proofs.certificate import FORMAT as CERTIFICATE
from strategy.tables import storage
from strategy.tables.stored import IMPORTED, Claims, Recipe, StoredTable, agreed_rules
from strategy.tables.verify import Verdict, abridged, verify

MAX_BYTES = 64 * 2**20
_NESTED = re.compile(r"""^[^\S\n]*+\{\s*+["']?[^\s{}:,"']*+["']?\s*+:""", re.MULTILINE)
_FENCE = re.compile(r"^```[a-z]*$", re.MULTILINE)  # as around a tree pasted from Markdown
_JSON_KEY = re.compile(r'"(?:guess|tree|format|rules)"\s*:')
_OWN_RULES = re.compile(r'"rules"\s*:\s*\{')
_LETTERED = re.compile(r"""\{[\s"']*[A-Za-z]+[\s"']*:\s*\{""")
_UNKNOWN = "its format is not known: it is no table, and no tree as paths, json or contest"
# Takes the file's own rules, and returns those that the user names. Either may be None.
Naming = Callable[[Rules | None], Rules | None]
_WORTH_REREADING = 20_000  # secrets


class Checked(NamedTuple):
    """A file, read and replayed. Its table is a whole strategy only if the verdict is ok."""

    format: str
    rules: Rules
    table: StoredTable | None
    verdict: Verdict
    notes: list[str]  # what was skipped, mended or guessed


def check_file(path: StrPath, naming: Naming, max_rounds: int | None = None) -> Checked:
    """Read and replay a table or a tree."""
    content = _content(path)
    if storage.is_table(content):
        table = storage.decode(content, str(path))
        table = _under(table, _agreed(table.rules, naming(table.rules), path))
        return Checked("table", table.rules, table, verify(table, max_rounds), [])
    if len(content) > MAX_BYTES:
        raise LimitError(f"{path} is past the limit of {MAX_BYTES >> 20} MiB for a tree as text")
    text = _text(content, path)
    has_rules = bool(_OWN_RULES.search(text))  # Then the options apply to those, and to no default.
    assumed = (None if has_rules else naming(None)) or named_game()
    assumed.check_limits()
    try:
        name, draft = _draft(text, assumed)
    except UnknownFormat as error:
        raise InputError(f"{path}: {_UNKNOWN} ({error})") from None
    except StrategyError as error:
        raise type(error)(f"{path}: {error}") from None
    if not any(draft.spellings.values()) or not (draft.root or draft.problems):
        advice = _other_game(draft) or _word_game(draft) or _UNKNOWN
        raise InputError(f"{path} holds no strategy for {draft.rules}; {advice}")
    named = naming(draft.rules) if has_rules or draft.rules != assumed else assumed
    checked = _replayed(name, draft, _agreed(draft.rules, named, path), max_rounds)
    if not checked.verdict.ok:
        hint = _other_game(draft) or draft.hint or (name == "paths" and _other_play(text, draft))
        checked.notes.extend([hint] if hint else [])
    return checked


def _agreed(own: Rules, named: Rules | None, path: StrPath) -> Rules:
    """Return the rules to judge a tree by. It keeps its weights, unless others are named."""
    if named is None:
        return own
    agreed_rules(own.unweighted, named.unweighted, path)
    weighed = named if named.weight_unit else own
    return named._replace(weights=weighed.weights, weight_unit=weighed.weight_unit)


def _under(table: StoredTable, rules: Rules) -> StoredTable:
    return table.renamed(rules) if rules.shape == table.rules.shape else table.reweighed(rules)


def _content(path: StrPath) -> bytes:
    with attempting("read", path), open(path, "rb") as file:
        content = file.read(MAX_BYTES + 1)
        return content + file.read(storage.MAX_BYTES) if storage.is_table(content) else content


def _text(content: bytes, path: StrPath) -> str:
    if content.startswith(b"PK\x03\x04"):
        raise InputError(f"{path} is a workbook or a zip archive; save the tree as CSV")
    if CERTIFICATE.encode() in content[:64]:
        raise InputError(f"{path} is a certificate, not a tree; `strategy check` checks it")
    if b"\xa8checksum" in content[-16:] or b"\xa7version" in content[:64]:
        raise InputError(f"{path} is a damaged table, or not one of ours")
    text = decode(content, str(path))
    if not text.strip():
        raise InputError(f"{path} is empty")
    return text


def _draft(text: str, rules: Rules) -> tuple[str, Draft]:
    """Tell the format from the text itself. A title may stand above a nested tree too."""
    if "`" not in rules.symbols:
        text = _FENCE.sub("", text)
    if marked_paths.is_marked(text):
        return "marked paths", marked_paths.read(text, rules)
    start = _NESTED.search(text)
    if start is None or rules.guess_fault(text[start.start() :][: rules.length]) is None:
        lone_leaf = rules.secrets == 1 and rules.fault(text.strip()) and text.strip().isupper()
        if lone_leaf:
            return "contest", contest.read(text, rules)
        return "paths", _paths(text, rules)
    body = "\n" * text.count("\n", 0, start.start()) + text[start.start() :]  # Lines keep numbers.
    quoted = body.lstrip("{ \t\r\n").startswith('"')
    if quoted and (_JSON_KEY.search(body) or not _LETTERED.match(body.lstrip())):
        return "json", json_tree.read(body, rules)
    return "contest", contest.read(body, rules)


def _paths(text: str, rules: Rules) -> Draft:
    """Return the paths, unless their faults show that the text is in some other format."""
    try:
        draft = paths.read(text, rules)
        if not draft.problems or _other_game(draft) or not paths.is_other_format(text, rules):
            return draft
    except LimitError:
        if not paths.is_other_format(text, rules):
            raise
    raise UnknownFormat(f"its lines are not the guesses that find each secret of {rules}")


def _replayed(name: str, draft: Draft, rules: Rules, max_rounds: int | None) -> Checked:
    tree, table, verdict = draft.tree(), None, Verdict(Figures(()), [])
    if tree is not None:
        claims = Claims(tree.root.figures())
        table = StoredTable(draft.rules, tree, Recipe(IMPORTED), claims)
        table = _under(table, rules._replace(symbols=draft.rules.symbols))
        verdict = verify(table, max_rounds)  # Its problems are in the file's own symbols.
        table = table.renamed(rules)
    if draft.problems:  # The replay would only report their consequences.
        verdict = verdict._replace(problems=abridged(draft.problems))
    return Checked(name, rules, table, verdict, draft.notes)


def _other_game(draft: Draft) -> str | None:
    """Return the options to pass, if the file's codes are exactly those of another game."""
    codes = set(draft.spellings)
    length = max(map(len, codes), default=0)
    if all(code.isdigit() for code in codes) and any("0" in code for code in codes):
        codes = {code.zfill(length) for code in codes}
    symbols = sorted(set("".join(codes)))
    repeats = any(len(set(code)) < length for code in codes)
    leading_zero = "0" not in symbols or any(code[0] == "0" for code in codes)
    try:
        rules = Rules.of(length, symbols, repeats, leading_zero, feedback=draft.rules.feedback)
        rules.check_limits()
    except (RulesError, LimitError):
        return None
    same_game = rules.classic.shape == draft.rules.classic.shape and all(draft.spellings.values())
    if same_game or len(codes) < 2 or rules.secrets != len(codes):
        return None
    return f"its codes are those of another game: try {rules_options(rules)}"


def _word_game(draft: Draft) -> str | None:
    is_words = len(set(map(len, draft.spellings))) == 1 and "".join(draft.spellings).isalpha()
    return "if it plays with words, name its --words and --feedback" if is_words else None


def _other_play(text: str, draft: Draft) -> str | None:
    """Return the options to add, if the paths are sound with other feedback or wider guesses."""
    own = wider = draft.rules
    if not draft.problems or own.secrets > _WORTH_REREADING:
        return None
    options = ""
    if illegal := [code for code, legal in draft.spellings.items() if legal is None]:
        if own.words:
            return GUESS_WORDS_HINT
        wider = own._replace(
            guess_repeats=own.guess_repeats or any(len(set(c)) < len(c) for c in illegal),
            guess_leading_zero=own.guess_leading_zero or any(c[0] == "0" for c in illegal),
        ).checked()
        options += " --guess-repeats" * (wider.guess_repeats != own.guess_repeats)
        options += " --guess-leading-zero" * (wider.guess_leading_zero != own.guess_leading_zero)
    for feedback in dict.fromkeys([own.feedback, *FEEDBACKS]):
        rules = wider._replace(feedback=feedback)
        try:
            sound = rules != own and not paths.read(text, rules).problems
        except LimitError:
            continue
        if sound:
            options += f" --feedback {feedback}" * (feedback != own.feedback)
            return f"it is sound under other rules: add{options}"
    return None
