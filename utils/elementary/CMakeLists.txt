# The generators of lib/Numerics/Elementary's tables. The tables are committed,
# and a test checks that they are current.
add_executable(f16-hard-cases EXCLUDE_FROM_ALL HardCases.cpp)
target_include_directories(f16-hard-cases PRIVATE
  ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/unittests)
f16_configure_target(f16-hard-cases f16Numerics)
add_dependencies(test-depends f16-hard-cases)

add_executable(f16-fused-fits EXCLUDE_FROM_ALL FusedFits.cpp)
f16_configure_target(f16-fused-fits)
# Its steps must round as they are written.
set_source_files_properties(FusedFits.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off SKIP_PRECOMPILE_HEADERS ON)
add_dependencies(test-depends f16-fused-fits)
