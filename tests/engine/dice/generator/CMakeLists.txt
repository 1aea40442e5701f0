add_layer(test_dice_generator USES engine_base)
