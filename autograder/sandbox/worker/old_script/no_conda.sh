#!/bin/sh
# Stands in for conda and mamba where the old setup.sh has not run. The only environment there is
# the grader's own, so choosing one does nothing.
case $1 in
  activate | deactivate | init | shell | shell.*) ;;
  run)
    shift
    while :; do
      case $1 in
        -n | --name | -p | --prefix) shift 2 ;;
        --cwd) cd "$2" && shift 2 || exit ;;
        -*) shift ;;
        *) exec "$@" ;;
      esac
    done ;;
  *) echo "run_autograder: 1: ${0##*/}: not found" >&2; exit 127 ;;
esac
