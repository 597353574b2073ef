"""A language's words as the rules of a game. Words and counts are those of `pyspellchecker`."""

from strategy.errors import RulesError
from strategy.game.feedback import DEFAULT_FEEDBACK
from strategy.game.rules import Rules

LANGUAGES = {
    "ar": "arabic",
    "de": "german",
    "en": "english",
    "es": "spanish",
    "eu": "basque",
    "fa": "persian",
    "fr": "french",
    "it": "italian",
    "lv": "latvian",
    "nl": "dutch",
    "pt": "portuguese",
    "ru": "russian",
}
_USUAL_LENGTH = 5


def read_dictionary(
    language: str,
    length: int | None = None,
    *,
    feedback: str = DEFAULT_FEEDBACK,
    hard_mode: bool = False,
) -> Rules:
    """Return the rules whose codes are a language's words of one length, by default 5.

    The rarest weigh 1, and a word weighs 1 more for each doubling of its count. Whoever sets a
    secret prefers a common word, but not as strongly as a text does.
    """
    from spellchecker import SpellChecker

    codes = [code for code, name in LANGUAGES.items() if str(language).lower() in (code, name)]
    if not codes:
        known = ", ".join(f"{code} ({name.title()})" for code, name in LANGUAGES.items())
        raise RulesError(f"there is no dictionary {language!r}; choose from {known}")
    length = _USUAL_LENGTH if length is None else length
    every = SpellChecker(codes).word_frequency.items()
    counts = {
        word: max(count, 1) for word, count in every if len(word) == length and word.isalpha()
    }
    if not counts:
        raise RulesError(f"the dictionary {language} has no words of {length} letters")
    rules = Rules.of_words(counts, feedback=feedback, hard_mode=hard_mode)
    least = min(counts.values())
    return rules.with_weights([(counts[word] // least).bit_length() for word in rules.words])
