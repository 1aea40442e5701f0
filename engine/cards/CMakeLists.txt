add_layer(engine_cards USES engine_base)
embed_files(engine_cards card_books ${CMAKE_CURRENT_SOURCE_DIR}/book *.book)
