add_library(engine_headers INTERFACE)
target_include_directories(engine_headers INTERFACE include)

# Every folder with a CMakeLists.txt is a layer named engine_FOLDER.
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
  list(APPEND engine_layers engine_${folder})
endforeach()

# The engine as the daemon sees it: all of the code, and only the public headers.
add_library(engine INTERFACE)
target_link_libraries(engine INTERFACE engine_headers "$<LINK_ONLY:${engine_layers}>")

# The engine as other programs see it: the same objects, exporting only the public names.
get_property(layers GLOBAL PROPERTY layers) # so far, just common and the engine's own
list(TRANSFORM layers REPLACE .+ "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_library(libparlor SHARED ${objects})
target_link_libraries(libparlor PRIVATE engine)
target_link_options(libparlor PRIVATE LINKER:--version-script=${exports},--as-needed)
set_target_properties(libparlor PROPERTIES OUTPUT_NAME parlor EXPORT_NAME parlor
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      LINK_DEPENDS ${exports})
