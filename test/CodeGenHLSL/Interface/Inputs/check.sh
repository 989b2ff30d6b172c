# check.sh PYTHON COMPILER: the compiler gives each shader here the interface that its comments state.
set -eux -o pipefail
cd "$(dirname "$0")"
python=$1 compiler=$2

check() {
  "$python" describe.py "$compiler" "${@:2}" | FileCheck "$2" --match-full-lines --check-prefix="$1"
}

for shader in bit-fields blocks counters minimum-precision push-constants resource-structs; do
  check DXIL $shader.hlsl -T cs_6_0
  check SPIRV $shader.hlsl -T cs_6_0 -spirv
done
check DXIL 16-bit.hlsl -T cs_6_2 -enable-16bit-types
check SPIRV 16-bit.hlsl -T cs_6_2 -enable-16bit-types -spirv
check DXIL library.hlsl -T lib_6_6
