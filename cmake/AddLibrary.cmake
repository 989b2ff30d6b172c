# One precompiled header serves every target; Clang's headers would otherwise
# take most of the build time.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(f16Precompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(f16Precompiled PRIVATE f16Settings)
target_precompile_headers(f16Precompiled PRIVATE ${CMAKE_CURRENT_LIST_DIR}/Precompiled.h)
# Without a timestamp the header's bytes depend on its content alone, so ccache
# can reuse what was compiled against it.
target_compile_options(f16Precompiled PRIVATE
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

# Gives Target the project's flags, the precompiled header and ARGN to link.
function(f16_configure_target Target)
  target_link_libraries(${Target} PUBLIC f16Settings ${ARGN})
  target_precompile_headers(${Target} REUSE_FROM f16Precompiled)
endfunction()

# Defines the library f16<Name> from all sources below the current folder.
# ARGN is what it may depend on.
function(f16_add_library Name)
  file(GLOB_RECURSE Sources CONFIGURE_DEPENDS *.cpp)
  add_library(f16${Name} STATIC ${Sources})
  f16_configure_target(f16${Name} ${ARGN})
endfunction()
