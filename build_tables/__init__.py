"""The offline builders: whole trees, searched in parallel.

The names in `__all__` are the public interface.
"""

from typing import TYPE_CHECKING

from build_tables.parameters import Settings
from strategy.errors import NoStrategyFound
from strategy.tables.stored import Recipe

if TYPE_CHECKING:
    from build_tables.api import build
else:

    def __getattr__(name: str) -> object:
        """Import the builder on first use, so that `--help` and bad options need no NumPy."""
        if name != "build":
            raise AttributeError(f"module 'build_tables' has no attribute {name!r}")
        from build_tables.api import build

        return build


__all__ = ["NoStrategyFound", "Recipe", "Settings", "build"]
