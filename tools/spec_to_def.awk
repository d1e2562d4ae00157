# Turns a Wine .spec file into a .def file for mingw-w64. A stub keeps its ordinal free and is not exported.
# With -v flavour=i386 the names get the decoration of __stdcall: every argument is four bytes.

BEGIN { print "EXPORTS" }

/^[ \t]*(#|$)/ || $2 == "stub" { next }

$1 ~ /^[0-9]+$/ && $2 == "stdcall" && split($0, parts, /[()]/) == 3 && parts[2] !~ /int64|int128|double/ {
    name = $3
    sub(/\(.*/, "", name)
    print name (flavour == "i386" ? "@" 4 * split(parts[2], arguments, " ") : "") " @" $1
    next
}

{
    print FILENAME ":" FNR ": unsupported entry" >"/dev/stderr"
    exit 1
}
