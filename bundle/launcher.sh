#!/bin/sh
# Starts lenient-java with the Python that lies beside it, also through a link and with nothing on PATH.
case $0 in
    */*) program=$0 ;;
    *) program=./$0 ;;
esac
while [ -L "$program" ]; do
    link=$(command -p readlink -- "$program") || exit 2
    case $link in
        /*) program=$link ;;
        *) program=${program%/*}/$link ;;
    esac
done
home=$(CDPATH='' cd -P -- "${program%/*}/.." && pwd) || exit 2
exec "$home/python/bin/python" -I -m lenient_server "$@"
