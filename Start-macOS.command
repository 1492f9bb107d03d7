#!/bin/sh
# Finder opens a file with this ending in Terminal. These are the usual places of an installed Python.
PATH="/Library/Frameworks/Python.framework/Versions/Current/bin:/opt/homebrew/bin:/usr/local/bin:$PATH"
exec sh "$(dirname -- "$0")/Start-Linux.sh" "$@"
