add_layer(engine_version USES engine_base HIDES engine_garden engine_cards engine_dice)
