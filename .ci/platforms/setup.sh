# What the scripts for all systems start with. Each gets PYTHON, in an empty folder.
set -euo pipefail
python=$1 here=$(dirname "${BASH_SOURCE[0]}") version=3.12
root=$(cd "$here/../.." && pwd)
unset PYTHONPATH PYTHONIOENCODING PYTHONUTF8

# debian_packages NAME...
debian_packages() {
  [ "$(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" = $# ] && return
  local as_root
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# foreign_python CONDA_PLATFORM: puts that system's Python and pip into ./python.
foreign_python() {
  micromamba create --yes --quiet --prefix "$PWD/python" --override-channels --channel conda-forge \
    --platform "$1" "python=$version" pip
}

# wheels_for TAG PIP_ARGUMENT...: puts our wheel of that tag, and all that it needs, into ./wheels.
wheels_for() {
  "$python" -m pip download --quiet --dest wheels --only-binary :all: --python-version "$version" \
    "$root"/dist/*-"$1".whl --platform "$@"
}

install=(-m pip install --quiet --no-compile --no-index --no-warn-script-location
  --root-user-action ignore --find-links wheels bulls-and-cows-strategy)
checks=(-m unittest discover --verbose --start-directory checks --pattern)
cp -r "$here/checks" "$root/data" .
