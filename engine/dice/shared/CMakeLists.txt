add_layer(engine_dice_shared USES engine_base)
