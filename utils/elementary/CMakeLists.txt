# The generators of lib/Numerics/Elementary's tables. The tables are committed,
# and a test checks that they are current.
add_executable(f16-hard-cases EXCLUDE_FROM_ALL HardCases.cpp)
target_include_directories(f16-hard-cases PRIVATE ${PROJECT_SOURCE_DIR}/lib)
f16_configure_target(f16-hard-cases f16Numerics)
add_dependencies(test-depends f16-hard-cases)
