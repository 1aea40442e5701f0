find_program(BISON bison REQUIRED)
add_custom_target(grammars) # what the linter needs made

function(add_grammar layer grammar)
  cmake_path(GET grammar STEM stem)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/grammars)
  set(written ${folder}/${stem}.tab.c ${folder}/${stem}.tab.h)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${written} DEPENDS ${grammar} VERBATIM
                     COMMAND ${BISON} --header --output=${folder}/${stem}.tab.c ${grammar})
  add_custom_target(${layer}_${stem} DEPENDS ${written})
  add_dependencies(${layer} ${layer}_${stem})
  add_dependencies(grammars ${layer}_${stem})
  target_sources(${layer} PRIVATE ${written})
  target_include_directories(${layer} SYSTEM PUBLIC ${folder})
  set_source_files_properties(${folder}/${stem}.tab.c PROPERTIES COMPILE_OPTIONS -Wno-conversion)
endfunction()

# add_layer(NAME [USES layer-or-library...] [HIDES layer-or-library...])
#
# Makes a static library of the C files in the current folder, and in those of its sub-folders that
# have no CMakeLists.txt of their own. Its headers are included as "FOLDER/name.h" and are visible
# only to targets that link it, so an include that points the wrong way fails to build. Whoever
# links this layer also sees what it USES, but not what it HIDES.
#
# A Bison grammar, name.y, is compiled too, and its header is included as "name.tab.h".
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;HIDES")
  file(GLOB sources CONFIGURE_DEPENDS *.c *.y)
  file(GLOB inner CONFIGURE_DEPENDS */*.c */*.y)
  foreach(source IN LISTS inner)
    cmake_path(GET source PARENT_PATH part)
    if(NOT EXISTS ${part}/CMakeLists.txt)
      list(APPEND sources ${source})
    endif()
  endforeach()
  set(grammars ${sources})
  list(FILTER grammars INCLUDE REGEX "\\.y$")
  list(FILTER sources INCLUDE REGEX "\\.c$")
  add_library(${name} STATIC ${sources})
  foreach(grammar IN LISTS grammars)
    add_grammar(${name} ${grammar})
  endforeach()
  set_property(GLOBAL APPEND PROPERTY layers ${name})

  # The parent folder would expose every sibling, so the include path holds just one link.
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(window ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${window})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${window}/${folder} SYMBOLIC)
  target_include_directories(${name} PUBLIC ${window})
  target_link_libraries(${name} PUBLIC ${layer_USES} PRIVATE ${layer_HIDES})
endfunction()
