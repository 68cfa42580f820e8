#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. It stops at the first error.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
python=${PYTHON:-python3}
version=@PYTHON@  # empty, to keep the image's
packages=(libseccomp2 @APT@)
umask 022

"$python" -c "import ensurepip, venv" 2>/dev/null || packages+=(python3 python3-venv)
missing=()
for package in "${packages[@]}"; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q "ok installed" ||
    missing+=("$package")
done
if [ ${#missing[@]} -gt 0 ]; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
fi

# Python and the venv lie outside source/, which student code may not read.
if [ -n "$version" ] && [[ $("$python" -V) != "Python $version."* ]]; then
  installer=$(mktemp -d)
  "$python" -m venv "$installer"
  "$installer/bin/python" -m pip install --no-cache-dir py-rattler==0.30.0
  "$installer/bin/python" "$root/source/install_python.py" "$version" "$root/python"
  rm -r "$installer"
  python=$root/python/bin/python
  # The bytecode that comes with it is out of date, and student code cannot write new.
  "$python" -m compileall -q -x '/(idlelib|lib2to3|tests?)/' "$root/python/lib/python$version"
fi
# By its real path, since an old autograder's set-up may point python3 somewhere else.
"$("$python" -c "import os, sys; print(os.path.realpath(sys.executable))")" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --no-cache-dir -r "$root/source/requirements.txt"
# Each grading starts from this image, so what is not compiled now is compiled every time.
"$root/venv/bin/python" -m compileall -q "$root/source/autograder"
# An assignment may hold files that are broken on purpose.
"$root/venv/bin/python" -m compileall -qq -x '/assignment/(starter|solution)/' \
  "$root/source/assignment" || true

if [ "$(id -u)" -eq 0 ] && ! id @USER@ >/dev/null 2>&1; then
  useradd --system --no-create-home --shell /usr/sbin/nologin @USER@
fi
chmod go-rwx "$root/source"

cd "$root/source"
"$root/venv/bin/python" -m autograder.existing.script.install "$root"
"$root/venv/bin/python" -m autograder.gradescope --solution
