# core/ is what every game's routes build on. Every other folder is a game's, named api_FOLDER.
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
  list(APPEND api_layers api_${folder})
endforeach()

add_layer(api USES ${api_layers} http HIDES PkgConfig::sodium)
embed_files(api schema_files ${PROJECT_SOURCE_DIR}/schemas *.json)
embed_client(api ${PROJECT_SOURCE_DIR}/server/web)
