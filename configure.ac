AC_INIT([Decant], [0.1], [], [decant])
AC_CONFIG_SRCDIR([libs/base/arena.c])

# "make clean" removes folders that the source tree has too.
AS_IF([test -f configure.ac], [AC_MSG_ERROR([configure in a folder of its own: mkdir build; cd build; ../configure])])

: ${CFLAGS="-O2 -g"}
: ${CROSSCFLAGS="-O2"}
AC_ARG_VAR([CROSSCFLAGS], [C compiler flags for the Windows DLLs])
AC_PROG_CC
AC_PROG_AWK
AC_CHECK_TOOL([AR], [ar])

AC_CHECK_PROG([BISON], [bison], [bison])
AS_IF([test -z "$BISON"], [AC_MSG_ERROR([bison is required])])
AC_CHECK_PROG([FLEX], [flex], [flex])
AS_IF([test -z "$FLEX"], [AC_MSG_ERROR([flex is required])])

AC_ARG_VAR([SPIRV_GRAMMARS], [the folder with the grammar files of SPIRV-Headers])
: ${SPIRV_GRAMMARS=/usr/include/spirv/unified1}
AS_IF([test ! -f "$SPIRV_GRAMMARS/spirv.core.grammar.json"],
    [AC_MSG_ERROR([SPIRV-Headers is required; set SPIRV_GRAMMARS if it is not in $SPIRV_GRAMMARS])])

AC_ARG_WITH([mingw], [AS_HELP_STRING([--without-mingw], [do not build the Windows DLLs])])
AS_IF([test "$with_mingw" != no], [
    AC_CHECK_PROG([CC_X86_64], [x86_64-w64-mingw32-gcc], [x86_64-w64-mingw32-gcc])
    AC_CHECK_PROG([CC_I386], [i686-w64-mingw32-gcc], [i686-w64-mingw32-gcc])
    AS_IF([test -z "$CC_X86_64"], [AC_MSG_WARN([mingw-w64 for x86-64 not found: no 64-bit DLL])])
    AS_IF([test -z "$CC_I386"], [AC_MSG_WARN([mingw-w64 for i686 not found: no 32-bit DLL])])
])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_ARG_ENABLE([lto], [AS_HELP_STRING([--disable-lto], [link faster, without optimizing across files])])
AS_IF([test "$enable_lto" != no], [AC_SUBST([LTO], [-flto=auto])])

AC_CONFIG_FILES([Makefile decant.pc])
AC_OUTPUT
