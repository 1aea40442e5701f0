add_layer(engine_cards USES engine_base HIDES PkgConfig::sodium)
embed_files(engine_cards card_books ${CMAKE_CURRENT_SOURCE_DIR}/book *.book)
