#!/usr/bin/env bash
# Usage: manual.sh PARLOR
#
# Prints the manual page. Its commands, flags and defaults are whatever that binary's --help says.
set -euo pipefail
parlor=$1

# Turns a command's help into a subsection.
# shellcheck disable=SC2016 # the backquotes are the help's own
to_roff() {
    sed -E '
        s/\\/\\e/g
        s/^Usage: (.*[^ ]) *$/.SS "\1"/
        s/^ +(parlor .*)/.SS "\1"/
        s/^  (--[a-z-]+)( [A-Z:]+)? +/.TP\n\\fB\1\\fI\2\\fR\n/
        s/`([^`]+)`/\\fB\1\\fR/g
        s/-/\\-/g
        /^(Each flag is also|$)/d'
}

cat <<END
.TH PARLOR 1 "" "$("$parlor" --version | cut -d ' ' -f 1,2)" "User Commands"
END
cat <<'END'
.SH NAME
parlor \- game server for Karensansui, card guessing and dice odds
.SH SYNOPSIS
.B parlor
.I COMMAND
.RI [ ARGUMENT ...]
.br
.B parlor
.RI [ COMMAND ]
.B \-\-help
.br
.B parlor \-\-version
.SH DESCRIPTION
Parlor hosts three games over HTTP and JSON, and keeps them in SQLite or PostgreSQL.
A server has a client for browsers at \fB/\fR, and describes its API at \fB/v1/openapi.json\fR.
It logs JSON lines on standard error.
On SIGTERM or SIGINT it finishes the requests in hand, and stops.
.PP
The log and the store hold the seeds of live games, so let no player read them.
.SH COMMANDS
Defaults are in brackets. A number may be written as 1000000, 1e6 or 64MiB.
END
for command in $("$parlor" --help | awk '/^  [a-z]/ { print $1 }'); do
    "$parlor" "$command" --help | to_roff
done
cat <<'END'
.SH ENVIRONMENT
Each flag is also a variable, \fB\-\-keep\-days\fR being \fBPARLOR_KEEP_DAYS\fR, and the flag wins.
A PostgreSQL store also heeds libpq's variables, such as \fBPGPASSWORD\fR.
.SH FILES
.TP
.I /etc/default/parlor
The variables for \fBparlor.service\fR, a line each.
.TP
.I /var/lib/parlor/parlor.db
The store of \fBparlor.service\fR.
.SH EXIT STATUS
0 on success, 1 on failure, and 2 after a mistake in the command line.
.SH SEE ALSO
The full manual is in \fIshare/doc/parlor/docs/\fR, below \fI/usr\fR or \fI/usr/local\fR.
END
