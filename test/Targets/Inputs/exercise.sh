# exercise.sh SCRATCH PYTHON RUNNER FLAGS...: builds the programs beside this script for one
# target, at -O0 and -O2, statically against the plain runtime library, and runs them.
set -eux
Inputs=$(dirname "$0") Scratch=$1 Python=$2 Runner=$3
shift 3
mkdir -p "$Scratch"
cd "$Scratch"
cp "$Inputs/wasi.mjs" .
"$Python" "$Inputs/differential.py" 1 >differential.c
"$Python" "$Inputs/aggregates.py" 1 20 >aggregates.c

for Level in -O0 -O2; do
  Compile=(clang-f16 "$@" "$Level" -ff16-emulate -static -w)
  # Without -lm: nothing may need it.
  "${Compile[@]}" "$Inputs/answers.c" "$Inputs/everything.c" -o answers
  $Runner ./answers
  "${Compile[@]}" -ff16-portable differential.c -o differential
  $Runner ./differential
  "${Compile[@]}" aggregates.c -o aggregates
  $Runner ./aggregates
  "${Compile[@]}" "$Inputs/assembly.c" -o assembly
  $Runner ./assembly
  "${Compile[@]}" -fsanitize=f16,f16-underflow,f16-absorption "$Inputs/sanitized.c" -o sanitized
  "$Python" "$Inputs/../../Sanitizer/Inputs/expect.py" "$Inputs/sanitized.c" $Runner ./sanitized
done
"${Compile[@]}" "$Inputs/common.c" -o common
$Runner ./common
