#!/bin/sh
# Stands in for the commands that make a user, or run something as one. The script is not root,
# and all of it is confined already, so the first do nothing and the others just run the command.
name=${0##*/}
case $name in
  sudo)
    while :; do
      case $1 in
        -u | -g | --user | --group | -[A-Za-z]u) shift 2 ;;
        --) shift; break ;;
        -*) shift ;;
        *) break ;;
      esac
    done
    exec env "$@" ;;
  su | runuser)
    shell=bash user=
    while [ $# -gt 0 ]; do
      case $1 in
        -c | --command | -[a-z]c) exec "$shell" -c "$2" ;;
        --command=*) exec "$shell" -c "${1#*=}" ;;
        -s | --shell) shell=$2; shift 2 ;;
        -g | -G | --group) shift 2 ;;
        -u | --user) user=$2; shell=env; shift 2 ;;
        --) shift; [ "$user" ] && break ;;
        -*) shift ;;
        *) [ "$user" ] && break; user=$1; shift ;;
      esac
    done
    exec "$shell" "$@" ;;
esac
