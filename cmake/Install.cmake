# What `cmake --install` and `cpack` deliver. The layout below the prefix is
# fixed, since the program finds its headers relative to itself; that is also
# what lets the tree be moved.

set_target_properties(clang-f16 clang-f16-plugin PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR})
install(TARGETS clang-f16 DESTINATION libexec)
install(PROGRAMS $<TARGET_FILE:clang-f16-launcher> DESTINATION bin RENAME clang-f16)
install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clang-f16++
              ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clang-f16-nvcc DESTINATION bin)
install(TARGETS clang-f16-dxc DESTINATION bin)
install(TARGETS clang-f16-plugin DESTINATION lib)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/clang-f16/include DESTINATION lib/clang-f16)
install(DIRECTORY docs examples DESTINATION share/doc/clang-f16)
install(FILES README.md DESTINATION share/doc/clang-f16 OPTIONAL)

# A ROCm root for CMAKE_HIP_COMPILER_ROCM_ROOT, in the build tree too.
set(HipPackage lib/clang-f16/debian-rocm/lib/cmake/hip-lang)
configure_file(utils/share/hip-lang-config.cmake ${HipPackage}/hip-lang-config.cmake COPYONLY)
install(FILES utils/share/hip-lang-config.cmake DESTINATION ${HipPackage})

# The manual and the completion list the warnings from their one table.
set(DiagnosticTable ${PROJECT_SOURCE_DIR}/include/clang-f16/Basic/Diagnostics.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${DiagnosticTable})
file(READ ${DiagnosticTable} Table)
set(Row "\"(f16-[a-z0-9-]+)\",[ \n]+(true|false),[ \n]+\"([^\"]+)\"")
string(REGEX MATCHALL "${Row}" Rows "${Table}")
foreach(Text IN LISTS Rows)
  string(REGEX MATCH "${Row}" Text "${Text}")
  string(APPEND WARNING_NAMES " ${CMAKE_MATCH_1}")
  string(APPEND WARNING_LIST ".TP\n.B -W${CMAKE_MATCH_1}\n${CMAKE_MATCH_3}.\n")
  if(CMAKE_MATCH_2)
    string(APPEND WARNING_LIST "On by default.\n")
  endif()
endforeach()
string(REPLACE "-" "\\-" WARNING_LIST "${WARNING_LIST}")
string(STRIP "${WARNING_LIST}" WARNING_LIST)

# Installs the template Source as Folder/clang-f16<Suffix>, with a link to it
# under each of the driver's other names.
set(OtherNames clang-f16++ clang-f16-dxc clang-f16-nvcc)
function(f16_install_for_each_name Source Folder Suffix)
  set(Staged ${PROJECT_BINARY_DIR}/${Folder})
  configure_file(${Source} ${Staged}/clang-f16${Suffix} @ONLY)
  foreach(Name ${OtherNames})
    file(CREATE_LINK clang-f16${Suffix} ${Staged}/${Name}${Suffix} SYMBOLIC)
  endforeach()
  install(DIRECTORY ${Staged}/ DESTINATION ${Folder})
endfunction()
f16_install_for_each_name(utils/share/clang-f16.1.in share/man/man1 .1)
f16_install_for_each_name(utils/share/completion.bash.in share/bash-completion/completions "")

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT "clang-f16 project" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION "\
A drop-in clang, dxc and nvcc in which _Float16 and __bf16 compile, link and
round correctly on every target, with a plugin for stock Clang and clang-tidy.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# The libraries are read from the binaries, but for libLLVM, whose link on our
# run path belongs to another package. clang-22 has the resource directory and
# the assembler, and every HIP compilation runs the bundler and lld.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, clang-tools-22, lld-22, libllvm22")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, clang-tidy-22, llvm-22")
include(CPack)
