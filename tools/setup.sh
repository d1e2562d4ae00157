# What tools/quickstart and tools/check share: packages, the build, Wine and a display. Sourced by bash.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
cache=${XDG_CACHE_HOME:-$HOME/.cache}/decant

# shellcheck disable=SC2034 # The scripts that source this one choose among the lists.
{
    build_packages=(autoconf bison flex gcc libc6-dev make spirv-headers)
    vulkan_packages=(libvulkan-dev mesa-vulkan-drivers python3 spirv-tools vulkan-validationlayers)
    win64_packages=(gcc-mingw-w64-x86-64 wine wine64 xvfb libgl1 libgl1-mesa-dri libglx-mesa0)
    win32_packages=(gcc-mingw-w64-i686 wine32:i386 libgl1:i386 libgl1-mesa-dri:i386 libglx-mesa0:i386)
}

say() { echo "== $*" >&2; }
die() { echo "${0##*/}: $*" >&2; exit 2; }

# The comment at the top of the running script.
print_usage() { sed -n '1d; /^#/!q; s/^# \?//p' "$0"; }

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        die "there is no sudo; run this as root: $*"
    fi
}

install_packages() {
    local package missing=()
    if ! command -v dpkg-query >/dev/null; then
        say "This is not Debian, so nothing is installed. The equivalents of these packages are needed: $*"
        return
    fi
    for package in "$@"; do
        # Without an architecture, a library that is there only for i386 would count.
        dpkg-query -W -f '${db:Status-Status} ${Package}:${Architecture}\n' "$package" 2>/dev/null |
            grep -Ex "installed ($package|$package:(all|$(dpkg --print-architecture)))" >/dev/null ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    say "Installing with apt-get: ${missing[*]}"
    if [[ ${missing[*]} == *:i386* && $(dpkg --print-foreign-architectures) != *i386* ]]; then
        say "Adding the i386 architecture to dpkg, for 32-bit Wine"
        as_root dpkg --add-architecture i386
    fi
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o Dpkg::Use-Pty=0 --no-install-recommends \
        install "${missing[@]}" >&2
}

# Configures build/ when it is new or a cross compiler has come since, with the options that it had before.
configure_build() {
    local compilers
    compilers=$(command -v x86_64-w64-mingw32-gcc i686-w64-mingw32-gcc || true)
    mkdir -p "$build"
    if [ ! -f "$build/Makefile" ]; then
        say "Configuring"
        (cd "$root" && autoconf && cd "$build" && ../configure --quiet)
    elif [ "$compilers" != "$(cat "$build/cross-compilers" 2>/dev/null)" ]; then
        (cd "$build" && ./config.status --quiet --recheck && ./config.status --quiet)
    fi
    echo "$compilers" >"$build/cross-compilers"
}

build() { make --silent --no-print-directory -C "$build" -j"$(nproc)" "$@"; }

# A prefix of our own, in which only a DLL beside the program can be d3dcompiler_47. One that was made before 32-bit
# Wine was installed cannot run 32-bit programs, hence two names.
prepare_wine() {
    local widths=64
    [ ! -e /usr/lib/wine/wine ] || widths=64-32
    export WINEPREFIX=$cache/wine-$widths WINEDEBUG=${WINEDEBUG:--all}
    export WINEDLLOVERRIDES="d3dcompiler_47=n;mscoree,mshtml,winedbg.exe,winemenubuilder.exe="
    export LC_ALL=C.UTF-8 # In the C locale, Wine cannot open a file whose name is not ASCII.
    mkdir -p "$cache"
    (
        flock 9
        [ ! -f "$WINEPREFIX/ready" ] || exit 0
        say "Creating the Wine prefix $WINEPREFIX"
        DISPLAY='' wine wineboot --init >"$cache/wineboot.log" 2>&1 9>&- ||
            die "wineboot failed; see $cache/wineboot.log"
        wineserver --wait 9>&-
        touch "$WINEPREFIX/ready"
    ) 9>"$cache/lock"
}

# Starts Xvfb until the script ends. Wine's own processes linger for a moment, and complain if it goes first.
start_virtual_display() {
    local number
    [ -z "${xvfb_process:-}" ] || return 0
    exec 8< <(exec Xvfb -displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset 2>/dev/null)
    xvfb_process=$!
    trap 'timeout 5 wineserver --wait || true; kill "$xvfb_process"' EXIT
    read -r number <&8 || die "Xvfb did not start"
    export DISPLAY=:$number
}

# Leaves Wine's test framework in $wine_headers. Only the source package has it, and apt gets that with a private
# configuration, which needs no root and changes nothing in the system.
fetch_wine_headers() {
    local work uri suite
    wine_headers=$cache/wine-headers
    [ ! -d "$wine_headers" ] || return 0
    say "Fetching wine/test.h from Debian's source package of Wine into $wine_headers"
    [ -n "$(apt-cache madison wine)" ] || as_root apt-get -qq update
    read -r uri suite < <(apt-cache madison wine | awk '$NF == "Packages" { print $5, $6; exit }') ||
        die "apt knows no package 'wine': copy test.h and debug.h from Wine's include/wine to $wine_headers/wine"
    mkdir -p "$cache"
    work=$(mktemp -d "$cache/fetch.XXXXXX")
    mkdir -p "$work/lists/partial" "$work/empty" "$work/headers"
    echo "deb-src $uri ${suite%/*} ${suite##*/}" >"$work/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/empty"
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o APT::Sandbox::User="$(id -un)")
    (cd "$work" && "${apt[@]}" update && "${apt[@]}" source --download-only wine &&
        tar -xf wine_*.orig.tar.xz -C headers --strip-components=2 --wildcards '*/include/wine/'{test,debug}.h) ||
        { rm -rf "$work"; die "could not fetch the source package of Wine"; }
    mv -T "$work/headers" "$wine_headers"
    rm -rf "$work"
}
