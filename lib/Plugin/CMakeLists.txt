add_library(f16Plugin OBJECT Frontend.cpp Passes.cpp Tidy.cpp)
f16_configure_target(f16Plugin f16Frontend)

# One library serves three programs. Only clang-tidy has clang-tidy's symbols,
# and opt has none of Clang's: it even aborts if libclang-cpp is loaded. So all
# the code is joined into one object whose uses of Clang are made weak, and
# Host.h tells which of them the program has supplied.
set(Archives f16Frontend f16Sema f16Lowering f16Sanitizer f16Numerics f16Basic)
list(TRANSFORM Archives REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE ArchiveFiles)
add_custom_command(OUTPUT Joined.o VERBATIM COMMAND_EXPAND_LISTS
  DEPENDS f16Plugin $<TARGET_OBJECTS:f16Plugin> ${Archives}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/ld.lld -r -o Joined.o $<TARGET_OBJECTS:f16Plugin> ${ArchiveFiles}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-objcopy --wildcard --weaken-symbol=*5clang* Joined.o)

add_library(clang-f16-plugin MODULE Joined.o)
set_target_properties(clang-f16-plugin PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(clang-f16-plugin PRIVATE LLVM)
