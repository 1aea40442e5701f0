# add_layer(NAME [USES layer-or-library...] [HIDES layer-or-library...])
#
# Makes a static library of the C files in the current folder. Its headers are included as
# "FOLDER/name.h" and are visible only to targets that link it, so an include that points the wrong
# way fails to build. Whoever links this layer also sees what it USES, but not what it HIDES.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;HIDES")
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_library(${name} STATIC ${sources})
  set_property(GLOBAL APPEND PROPERTY layers ${name})

  # The parent folder would expose every sibling, so the include path holds just one link.
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(window ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${window})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${window}/${folder} SYMBOLIC)
  target_include_directories(${name} PUBLIC ${window})
  target_link_libraries(${name} PUBLIC ${layer_USES} PRIVATE ${layer_HIDES})
endfunction()
