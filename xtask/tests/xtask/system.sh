#!/bin/sh
# Stands in for a system tool, by the name of the link that leads here. It installs nothing.
case "${0##*/}" in
    id) echo "$USER_ID" ;;
    dpkg-query) printf 'installed,pkg-config,\ninstalled,libudev-dev,\n' ;;
    *) echo "${0##*/} $*" ;;
esac
