# Lays the headers out as an installation has them; see headerDirectory().
file(GLOB_RECURSE Headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h *.def)
foreach(Header ${Headers})
  set(Copy ${PROJECT_BINARY_DIR}/lib/clang-f16/include/${Header})
  add_custom_command(OUTPUT ${Copy} DEPENDS ${Header} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${Header} ${Copy})
  list(APPEND Copies ${Copy})
endforeach()
add_custom_target(f16Headers DEPENDS ${Copies})
