add_layer(store USES server_base HIDES PkgConfig::sqlite PkgConfig::postgres PkgConfig::sodium)
embed_files(store migrations ${CMAKE_CURRENT_SOURCE_DIR}/migrations *.sql)
