"""`strategy page`: write the page with every game, and open it in the browser."""

import os
import webbrowser
from argparse import ArgumentParser, Namespace
from hashlib import sha256
from pathlib import Path

from strategy.advice.adviser import Adviser
from strategy.cli import chosen, options, targets
from strategy.cli.console import DONE, note
from strategy.files import APP, attempting, is_standard_output, user_folder
from strategy.game.rules import named_game
from strategy.page import site, write_with_all_games
from strategy.saving import write_site
from strategy.tables.catalog import game_key

_SNAP_FOLDERS = ("/snap/bin", "~/snap")
_SNAP_BROWSERS = ("firefox", "chromium", "brave", "opera", "vivaldi")


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options]"
    parser.epilog = """examples:
  strategy page
  strategy page --colours red,green,blue,yellow,black,white
  strategy page --words answers.txt --feedback marks
  strategy page -o strategy.html     one file to keep or to send
  strategy page --site public        files for a web host, from which a phone can install it"""
    add = parser.add_mutually_exclusive_group().add_argument
    add("-o", "--output", metavar="FILE", help="write it here, and do not open it")
    add("--site", metavar="DIR", help="write it as a site that works offline after one visit")
    targets.add_replace_option(parser)
    options.add_advice_options(parser)


def run(args: Namespace) -> int:
    adviser = chosen.adviser(args, chosen.request(args))
    adviser.rules.check_limits()
    if args.site is not None:
        _write_site(args, site.site_files(adviser))
        print(Path(args.site, "index.html").absolute())
        return DONE
    is_opened = args.output is None
    path = _own_path(adviser) if is_opened else args.output
    # Whoever names a game here and now wants that, and not the one that was picked last.
    recalls = not is_opened or adviser.rules == named_game()
    target = targets.export_target(path, args, adviser.tables)
    target.write_text(write_with_all_games(adviser, recalls))
    if not is_standard_output(path):
        print(Path(path).absolute(), flush=True)
    if is_opened:
        _open(Path(path).absolute().as_uri())
    return DONE


def _write_site(args: Namespace, files: dict[str, bytes]) -> None:
    with attempting("update", args.site):
        outdated = site.outdated_packs(Path(args.site), files)
        write_site(args.site, files, site.WORKER, args.replace, targets.input_files(args))
        for path in outdated:
            path.unlink()


def pages_folder() -> str:
    """Return the cache folder; or a visible one for a Snap's browser, which reads no hidden one."""
    if folder := os.environ.get("STRATEGY_CACHE_DIR"):
        return folder
    snaps = (Path(each, name).expanduser() for each in _SNAP_FOLDERS for name in _SNAP_BROWSERS)
    if "/snap/" in os.environ.get("BROWSER", "") or any(map(os.path.exists, snaps)):
        return os.path.expanduser(f"~/{APP}-pages")
    return user_folder("XDG_CACHE_HOME", "~/.cache", "~/Library/Caches")


def _own_path(adviser: Adviser) -> str:
    """Return a file for this game alone, so that a bookmark or an open tab keeps its meaning."""
    identity = sha256(repr((adviser.rules, adviser.table and adviser.table.recipe)).encode())
    path = Path(pages_folder(), f"{game_key(adviser.rules)}.{identity.hexdigest()[:8]}.html")
    with attempting("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
    return str(path)


def _open(address: str) -> None:
    if system := os.environ.get("WSL_DISTRO_NAME"):  # The browser is that of Windows.
        address = address.replace("file://", f"file://wsl.localhost/{system}", 1)
        explorer = webbrowser.GenericBrowser(["rundll32.exe", "url.dll,FileProtocolHandler", "%s"])
        webbrowser.register("windows", None, explorer, preferred="BROWSER" not in os.environ)
    if not webbrowser.open(address):
        note(f"note: no browser would start; open {address} in one")
