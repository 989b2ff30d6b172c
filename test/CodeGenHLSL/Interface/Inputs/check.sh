# check.sh PYTHON COMPILER: the compiler gives each shader here the interface that its comments state.
set -eux -o pipefail
cd "$(dirname "$0")"
python=$1 compiler=$2

check() {
  "$python" describe.py "$compiler" "${@:2}" | FileCheck "$2" --match-full-lines --check-prefix="$1"
}

for shader in bit-fields blocks counters minimum-precision resource-structs; do
  check DXIL $shader.hlsl -T cs_6_0
  check SPIRV $shader.hlsl -T cs_6_0 -spirv
done
check DXIL library.hlsl -T lib_6_6
