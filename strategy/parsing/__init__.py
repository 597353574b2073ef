"""What people type and save: text, codes, scores, histories and word lists."""

from collections.abc import Callable

Note = Callable[[str], None]  # hears what a reader passed over or assumed


def log_note(remark: str) -> None:
    """Log a warning, if the program has set up logging: the library itself prints nothing."""
    import logging

    if (logger := logging.getLogger("strategy")).hasHandlers():
        logger.warning("%s", remark)
