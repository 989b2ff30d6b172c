add_executable(clang-f16 main.cpp)
# Clang's parser and Sema come from its archives, for the reason that
# Interposition.cpp gives, and must precede the shared library, which has the
# rest. Frontend starts the parser for implicit modules. Without AST and Lex, the
# calls into the shared library would slow every parse.
set(ParserArchives AST Frontend Lex Parse Sema)
list(TRANSFORM ParserArchives REPLACE ".+" "${LLVM_LIBRARY_DIR}/libclang\\0.a")
f16_configure_target(clang-f16 ${ParserArchives} f16Driver f16Tooling)
set(Interposition ${PROJECT_SOURCE_DIR}/lib/Driver/Interposition.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${Interposition})
file(STRINGS ${Interposition} Wrapped REGEX "^F16_INTERPOSE")
list(TRANSFORM Wrapped REPLACE ".*\"(.+)\".*" "LINKER:--wrap=\\1")
# lld takes archives in any order. At a fixed address, nothing is relocated.
set(LinkWithLLD -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld -no-pie)
target_link_options(clang-f16 PRIVATE ${LinkWithLLD} ${Wrapped})
add_dependencies(clang-f16 f16Headers clang-f16-dxc)

add_custom_command(TARGET clang-f16 POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -E create_symlink clang-f16 $<TARGET_FILE:clang-f16>++
  COMMAND ${CMAKE_COMMAND} -E create_symlink clang-f16 $<TARGET_FILE:clang-f16>-nvcc)

# Linked from archives, for the reason that dxc.cpp gives. Ours are named as
# files, since their targets would bring the shared libraries along.
add_library(f16DxcMain OBJECT dxc.cpp)
f16_configure_target(f16DxcMain)
add_executable(clang-f16-dxc $<TARGET_OBJECTS:f16DxcMain>)
add_dependencies(clang-f16-dxc f16Driver f16Headers)
set(OurArchives Driver Frontend HLSL Nvcc Sema Lowering Sanitizer Shader Numerics Basic)
list(TRANSFORM OurArchives REPLACE ".+" "$<TARGET_FILE:f16\\0>")
set(ClangArchives Analysis AnalysisLifetimeSafety APINotes AST ASTMatchers Basic CodeGen Driver
                  Edit Frontend Lex Options Parse Sema Serialization Support)
list(TRANSFORM ClangArchives REPLACE ".+" "${LLVM_LIBRARY_DIR}/libclang\\0.a")
file(GLOB LLVMArchives ${LLVM_LIBRARY_DIR}/libLLVM*.a)
find_package(SPIRV-Tools CONFIG REQUIRED)
# libLLVM needs these two as well, so they are there without their -dev packages.
target_link_libraries(clang-f16-dxc PRIVATE ${OurArchives} ${ClangArchives} ${LLVMArchives}
  SPIRV-Tools-static -l:libz.so.1 -l:libzstd.so.1)
target_link_options(clang-f16-dxc PRIVATE
  ${LinkWithLLD} -static-libstdc++ -static-libgcc
  LINKER:--gc-sections ${Wrapped}
  $<TARGET_PROPERTY:f16Settings,INTERFACE_LINK_OPTIONS>)

add_executable(clang-f16-launcher launcher.c)
target_include_directories(clang-f16-launcher PRIVATE ${PROJECT_BINARY_DIR}/lib/Basic)
target_compile_options(clang-f16-launcher PRIVATE
  -Wall -Wextra $<$<BOOL:${CLANG_F16_WERROR}>:-Werror>)
# Renewed with the program, since ccache goes by the time of the file it runs.
add_dependencies(clang-f16-launcher clang-f16)
set_target_properties(clang-f16-launcher PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
  LINK_DEPENDS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clang-f16)
