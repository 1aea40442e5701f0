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
