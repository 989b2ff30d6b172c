#!/bin/bash
# complete.sh SCRIPT LINE: prints what a tab at the end of LINE offers.
source "$1"
COMP_LINE=$2
COMP_POINT=${#COMP_LINE}
read -ra COMP_WORDS <<< "${COMP_LINE//=/ = }"
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_clang_f16 "${COMP_WORDS[0]}"
echo "${COMPREPLY[*]}"
